"""A variant and its original, line by line."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext

from generation.models import Revision
from generation.questions.choices import ChoiceQuestion
from generation.questions.types import question_from_json
from review.differences import plain_fields

# A part's kind and name, and then its label and cells.
_Part = tuple[tuple[str, str], tuple[str, list["Cell"]]]


@dataclass(frozen=True)
class Cell:
    text: str
    language: str
    # An option's explanation, or a quote's pinpoint.
    note: str = ""
    is_key: bool = False


@dataclass(frozen=True)
class Line:
    # "stem", "option", "field" or "quotes"
    kind: str
    label: str
    original: list[Cell]
    variant: list[Cell]


def lines(original: Revision, variant: Revision | None) -> list[Line]:
    """Options are paired by id. What only one of the two has stands beside a gap."""
    left, right = dict(_parts(original)), dict(_parts(variant)) if variant else {}
    keys = sorted(left | right, key=lambda key: key[0] == "quotes")
    return [
        Line(
            kind=key[0],
            label=(left.get(key) or right[key])[0],
            original=left[key][1] if key in left else [],
            variant=right[key][1] if key in right else [],
        )
        for key in keys
    ]


def _parts(revision: Revision) -> Iterator[_Part]:
    question, language = question_from_json(revision.content), revision.question.language
    yield ("stem", ""), (gettext("Question"), [Cell(question.stem, language)])
    for blank, choices in question.choice_sets.items():
        yield from _options(blank, choices, language)
    for label, text in plain_fields(question.answer_json()).items():
        if text:
            yield ("field", label), (label, [Cell(text, language)])
    if quotes := _quotes(revision):
        yield ("quotes", ""), (gettext("Evidence"), quotes)


def _options(blank: str, choices: ChoiceQuestion, language: str) -> Iterator[_Part]:
    for letter, option in choices.lettered.items():
        cell = Cell(option.text, language, option.explanation, option in choices.keys)
        yield ("option", f"{blank}/{option.id}"), (f"{blank} {letter}".strip(), [cell])


def _quotes(revision: Revision) -> list[Cell]:
    if not (rows := revision.quotes_in()):
        return []
    chunk, language = rows[0].chunk.parsed(), rows[0].chunk.edition.language
    spans = sorted({(row.start, row.end) for row in rows})
    return [Cell(chunk.content[a:b], language, chunk.pinpoint(a, b)) for a, b in spans]
