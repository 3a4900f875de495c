"""What every type of question can do."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import TYPE_CHECKING, Any, ClassVar, Self

if TYPE_CHECKING:
    from generation.questions.choices import ChoiceQuestion

_LARGEST_EXPONENT = 40


class InvalidQuestion(ValueError):
    """The data is not a question of its type. The message names the field."""


class InvalidResponse(ValueError):
    """The response has the wrong form for its question, which is not the same as being wrong."""


@dataclass(frozen=True)
class Question(ABC):
    type: ClassVar[str]

    stem: str

    @classmethod
    @abstractmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """From the public shape. Only `question` and the answer itself are needed."""

    @abstractmethod
    def answer_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def score(self, response: Any) -> Decimal:
        """The share of the marks earned, from 0 to 1. Options are named by id."""

    @property
    @abstractmethod
    def key_text(self) -> str:
        """The right answer, in words."""

    @property
    @abstractmethod
    def explanations(self) -> list[str]: ...

    @property
    def marking_notes(self) -> list[str]:
        """Other words that come with the answer."""
        return []

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, "question": self.stem, **self.answer_json()}

    @property
    def choice_sets(self) -> "Mapping[str, ChoiceQuestion]":
        """Each list of options that a learner picks from, by its blank's name if it has one."""
        return {}

    def arranged(self, key_position: int) -> Self:
        """With its options, if it has any, in the order that learners will see."""
        return self


def text_field(data: Mapping[str, Any], name: str, *, required: bool = True) -> str:
    value = data.get(name)
    if value is None and not required:
        return ""
    return as_text(value, name)


def as_text(value: object, name: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise InvalidQuestion(f'"{name}" must be text')
    return str(value)


def list_field(data: Mapping[str, Any], name: str) -> list[Any]:
    value = data.get(name)
    if not isinstance(value, list) or not value:
        raise InvalidQuestion(f'"{name}" must be a list with something in it')
    return value


def as_mapping(value: object, name: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping) or not value:
        raise InvalidQuestion(f'"{name}" must be an object with something in it')
    return value


def decimal_field(data: Mapping[str, Any], name: str, default: str | None = None) -> Decimal:
    try:
        number = Decimal(as_text(data.get(name, default), name).strip())
    except (InvalidOperation, InvalidQuestion):
        number = Decimal("NaN")
    if not number.is_finite() or abs(number.adjusted()) > _LARGEST_EXPONENT:
        raise InvalidQuestion(f'"{name}" must be a decimal number, such as "1250.5"')
    return number


def plain(number: Decimal) -> str:
    """Without an exponent or trailing zeros."""
    return f"{number.normalize():f}"
