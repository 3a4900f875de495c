"""Questions with gaps to type in or to choose for."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, ClassVar, Self

from generation.questions.base import (
    InvalidResponse,
    Question,
    as_mapping,
    as_text,
    list_field,
    text_field,
)
from generation.questions.choices import ChoiceQuestion
from generation.questions.multiple_choice import MultipleChoice

GAP = re.compile(r"_{3,}")
NAMED_GAP = re.compile(r"\{\{([^{}]*)\}\}")
_TYPOGRAPHY = str.maketrans("‘’“”‐‑–—", "''\"\"----")


def spelling(text: str) -> str:
    """What must match: not case, spacing, the style of quotes and dashes, or a final stop."""
    words = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).casefold().split()
    return " ".join(words).removesuffix(".")


@dataclass(frozen=True)
class FillInBlank(Question):
    type: ClassVar[str] = "fill_in_blank"

    accepted_answers: tuple[str, ...]
    explanation: str

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        explanation = text_field(data, "explanation", required=False)
        return cls(text_field(data, "question"), _accepted(data), explanation)

    def answer_json(self) -> dict[str, Any]:
        return {"accepted_answers": list(self.accepted_answers), "explanation": self.explanation}

    @property
    def key_text(self) -> str:
        return self.accepted_answers[0]

    @property
    def explanations(self) -> list[str]:
        return [self.explanation]

    def score(self, response: Any) -> Decimal:
        return _score_typed(self.accepted_answers, response)


@dataclass(frozen=True)
class MultipleBlanks(Question):
    type: ClassVar[str] = "multiple_blanks"

    # Each blank's accepted answers, in the order of the gaps.
    blanks: Mapping[str, tuple[str, ...]]
    explanation: str

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        blanks = {name: _accepted(blank) for name, blank in _blanks_in_order(data).items()}
        explanation = text_field(data, "explanation", required=False)
        return cls(text_field(data, "question"), blanks, explanation)

    def answer_json(self) -> dict[str, Any]:
        blanks = {name: {"accepted_answers": list(each)} for name, each in self.blanks.items()}
        return {"blanks": blanks, "explanation": self.explanation}

    @property
    def key_text(self) -> str:
        return "; ".join(accepted[0] for accepted in self.blanks.values())

    @property
    def explanations(self) -> list[str]:
        return [self.explanation]

    def score(self, response: Any) -> Decimal:
        return _score_each(self.blanks, response, _score_typed)


@dataclass(frozen=True)
class MultipleDropdowns(Question):
    type: ClassVar[str] = "multiple_dropdowns"

    blanks: Mapping[str, MultipleChoice]

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        blanks = {
            name: MultipleChoice.from_json({**blank, "question": ""})
            for name, blank in _blanks_in_order(data).items()
        }
        return cls(text_field(data, "question"), blanks)

    def answer_json(self) -> dict[str, Any]:
        return {"blanks": {name: blank.answer_json() for name, blank in self.blanks.items()}}

    @property
    def key_text(self) -> str:
        return "; ".join(blank.key_text for blank in self.blanks.values())

    @property
    def explanations(self) -> list[str]:
        return [text for blank in self.blanks.values() for text in blank.explanations]

    @property
    def choice_sets(self) -> Mapping[str, ChoiceQuestion]:
        return self.blanks

    def arranged(self, key_position: int) -> Self:
        # One blank's key must say nothing about the place of the next.
        blanks = {
            name: blank.arranged((key_position + sum(blank.key_id.encode())) % len(blank.options))
            for name, blank in self.blanks.items()
        }
        return replace(self, blanks=blanks)

    def score(self, response: Any) -> Decimal:
        return _score_each(self.blanks, response, MultipleChoice.score)


def _accepted(data: Mapping[str, Any]) -> tuple[str, ...]:
    answers = list_field(data, "accepted_answers")
    return tuple(dict.fromkeys(as_text(answer, "accepted_answers") for answer in answers))


def _blanks_in_order(data: Mapping[str, Any]) -> dict[str, Mapping[str, Any]]:
    blanks, stem = as_mapping(data.get("blanks"), "blanks"), text_field(data, "question")
    names = sorted(blanks, key=lambda name: (stem.find(f"{{{{{name}}}}}"), name))
    return {name: as_mapping(blanks[name], f"blanks.{name}") for name in names}


def _score_typed(accepted: tuple[str, ...], response: Any) -> Decimal:
    if not isinstance(response, str):
        raise InvalidResponse("Answer a blank with text.")
    return Decimal(spelling(response) in map(spelling, accepted))


def _score_each(
    blanks: Mapping[str, Any], response: Any, score: Callable[[Any, Any], Decimal]
) -> Decimal:
    """Each blank takes only its own answer, and earns an equal share. One left out earns none."""
    if not isinstance(response, Mapping) or not set(response) <= set(blanks):
        raise InvalidResponse(f"Answer with an object whose keys are {', '.join(blanks)}.")
    earned = sum(score(blanks[name], given) for name, given in response.items())
    return Decimal(earned) / len(blanks)
