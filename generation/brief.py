"""What a run asks of its writers."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from generation.agents.replies import storable
from generation.drafts import Difficulty
from generation.environment import ConfigError
from generation.questions.types import DEFAULT_TYPE, TYPES
from regulations.language import NAMES

MAX_LENGTHS = {
    "audience": 1000,
    "instructions": 4000,
    "syllabus": 12_000,
    "examples": 12_000,
    "objective": 1000,
    "earlier_reviews": 12_000,
}
BUILT_IN_FOCUSES = {"conceptual": "", "practical": ""}


@dataclass(frozen=True)
class Brief:
    audience: str = ""
    # Of the questions. Empty means the law's own.
    language: str = ""
    instructions: str = ""
    syllabus: str = ""
    examples: str = ""
    types: tuple[str, ...] = (DEFAULT_TYPE,)
    # Relative weights. With none, the writers choose.
    difficulty_mix: Mapping[str, int] = field(default_factory=dict)
    # Each writer's name and instructions. A built-in one has a prompt file instead.
    focuses: Mapping[str, str] = field(default_factory=BUILT_IN_FOCUSES.copy)
    # For a bank: what the questions are to test, and what its reviewers made of others, as JSON.
    objective: str = ""
    earlier_reviews: str = ""

    def __post_init__(self) -> None:
        for name, limit in MAX_LENGTHS.items():
            text = storable(getattr(self, name)).replace("\r\n", "\n").strip()
            object.__setattr__(self, name, text)
            if len(text) > limit:
                raise ConfigError(
                    f"Keep the {name} to {limit:,} characters: every writer reads it."
                )
        types = TYPES if "all" in self.types else self.types or [DEFAULT_TYPE]
        object.__setattr__(self, "types", tuple(dict.fromkeys(types)))
        if unknown := [name for name in self.types if name not in TYPES]:
            raise ConfigError(f"Unknown question type {unknown[0]!r}; use {', '.join(TYPES)}.")
        if self.language and self.language not in NAMES:
            raise ConfigError(f"Unknown language {self.language!r}; use {', '.join(NAMES)}.")
        weights = self.difficulty_mix
        if not set(weights) <= set(Difficulty) or (weights and not _are_weights(weights)):
            raise ConfigError("Give the difficulty mix as weights, such as easy=1,medium=2,hard=1.")
        if not self.focuses:
            raise ConfigError("Choose at least one writer focus.")

    @property
    def focus_names(self) -> list[str]:
        """In an order that does not depend on how the brief was stored."""
        return sorted(self.focuses, key=lambda name: (name not in BUILT_IN_FOCUSES, name))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**data)


def parse_mix(text: str) -> dict[str, int]:
    """From "easy=1,hard=2", or from "hard" alone."""
    pairs = [part.strip().lower().partition("=") for part in text.split(",") if part.strip()]
    weights = {name.strip(): weight.strip(" %") or "1" for name, _, weight in pairs}
    return {name: int(weight) if weight.isdecimal() else -1 for name, weight in weights.items()}


def _are_weights(weights: Mapping[str, int]) -> bool:
    return min(weights.values()) >= 0 and max(weights.values()) > 0
