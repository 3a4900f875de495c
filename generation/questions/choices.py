"""What the types with options share."""

import hashlib
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, Self

from generation.questions.base import InvalidQuestion, Question, as_mapping, as_text


@dataclass(frozen=True)
class Option:
    id: str
    text: str
    explanation: str


@dataclass(frozen=True)
class ChoiceQuestion(Question):
    options: tuple[Option, ...]

    @property
    @abstractmethod
    def keys(self) -> list[Option]: ...

    @abstractmethod
    def with_options(self, options: Sequence[Option], keys: Sequence[Option]) -> Self: ...

    @property
    def distractors(self) -> list[Option]:
        keys = self.keys
        return [option for option in self.options if option not in keys]

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_uppercase, self.options, strict=False))

    @property
    def key_letters(self) -> list[str]:
        return [letter for letter, option in self.lettered.items() if option in self.keys]

    @property
    def key_text(self) -> str:
        return "; ".join(sorted(option.text for option in self.keys))

    @property
    def explanations(self) -> list[str]:
        return [option.explanation for option in self.options]

    @property
    def choice_sets(self) -> Mapping[str, "ChoiceQuestion"]:
        return {"": self}

    def options_json(self, **key: Any) -> dict[str, Any]:
        lettered = self.lettered.items()
        return {
            "options": {letter: option.text for letter, option in lettered},
            **key,
            "option_ids": {letter: option.id for letter, option in lettered},
            "explanations": {letter: option.explanation for letter, option in lettered},
        }


def make_options(pairs: Sequence[tuple[str, str]]) -> tuple[Option, ...]:
    """From (text, explanation) pairs. An option's id follows its text through rewrites."""
    made: list[Option] = []
    for text, explanation in pairs:
        repeats = sum(option.text == text for option in made)
        digest = hashlib.sha256(f"{repeats}:{text}".encode(errors="replace"))
        made.append(Option(digest.hexdigest()[:8], text, explanation))
    return tuple(made)


def read_options(data: Mapping[str, Any]) -> dict[str, Option]:
    """By the names that the data gives them. A plain list is lettered from A."""
    given = data.get("options")
    if isinstance(given, list) and len(given) <= len(ascii_uppercase):
        given = dict(zip(ascii_uppercase, given, strict=False))
    if not isinstance(given, Mapping) or not 2 <= len(given) <= len(ascii_uppercase):
        raise InvalidQuestion('"options" must hold from 2 to 26 options, keyed by letter')
    # By name, since a database need not keep the order of an object's keys.
    names = sorted(given, key=lambda name: (len(name), name.upper()))
    explanations = as_mapping(data.get("explanations") or {"": ""}, "explanations")
    options = make_options(
        [
            (as_text(given[name], "options"), as_text(explanations.get(name) or "", "explanations"))
            for name in names
        ]
    )
    ids = data.get("option_ids")
    if isinstance(ids, Mapping) and len({str(ids[n]) for n in names if n in ids}) == len(names):
        options = tuple(
            Option(str(ids[name]), option.text, option.explanation)
            for name, option in zip(names, options, strict=True)
        )
    return dict(zip(names, options, strict=True))


def option_named(options: Mapping[str, Option], name: object, field: str) -> Option:
    wanted = as_text(name, field).strip().upper()
    for option_name, option in options.items():
        if option_name.upper() == wanted:
            return option
    by_text = [option for option in options.values() if option.text.strip().upper() == wanted]
    if len(by_text) == 1:
        return by_text[0]
    raise InvalidQuestion(f'"{field}" is {wanted[:40]!r}, but the options are {", ".join(options)}')
