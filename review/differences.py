"""What changed between two wordings, word by word. A comma or a capital counts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from django.utils.translation import gettext, pgettext
from rapidfuzz.distance import LCSseq

from generation.models import Evidence, Revision
from generation.questions.choices import ChoiceQuestion, Option
from generation.questions.types import question_from_json
from review.stored_names import as_label, in_words

SAME, DELETED, INSERTED = "same", "deleted", "inserted"
# A figure such as 1,250.5 is one word. Every character is in some token.
_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|\w+|\s+|.", re.DOTALL)
# The stem has a label of its own, and options are matched by id.
_NOT_PLAIN = {
    "type", "question", "options", "option_ids", "explanations", "correct_answer", "correct_answers"
}  # fmt: skip


class Piece(NamedTuple):
    kind: str
    text: str


@dataclass(frozen=True)
class Difference:
    label: str
    pieces: list[Piece]
    # What the words cannot show, such as "Moved from C".
    note: str = ""


class Wording(NamedTuple):
    content: Mapping[str, Any]
    difficulty: str
    # Each quote's pinpoint and words.
    quotes: Sequence[tuple[str, str]]


def between(earlier: Revision, later: Revision) -> list[Difference]:
    """Makes no query if both have `evidence__chunk` prefetched."""
    return compare(_wording(earlier), _wording(later))


def compare(earlier: Wording, later: Wording) -> list[Difference]:
    old, new = question_from_json(earlier.content), question_from_json(later.content)
    found = [
        *_changed(gettext("Type"), as_label(old.type), as_label(new.type)),
        *_changed(gettext("Question"), old.stem, new.stem),
    ]
    for blank in {**new.choice_sets, **old.choice_sets}:
        found += _choices(blank, old.choice_sets.get(blank), new.choice_sets.get(blank))
    before, after = plain_fields(old.answer_json()), plain_fields(new.answer_json())
    for label in {**after, **before}:
        found += _changed(label, before.get(label, ""), after.get(label, ""))
    found += _changed(
        gettext("Difficulty"), in_words(earlier.difficulty), in_words(later.difficulty)
    )
    return [*found, *_quotes(earlier.quotes, later.quotes)]


def plain_fields(content: Mapping[str, Any], blank: str = "") -> dict[str, str]:
    """Everything in a question's JSON but its stem and options, as text by label."""
    fields: dict[str, str] = {}
    for name, value in content.items():
        if name == "blanks":
            for inner, each in value.items():
                fields |= plain_fields(each, inner)
        elif name == "rubric":
            for number, row in enumerate(value, 1):
                fields[gettext("Criterion %(number)s") % {"number": number}] = row["criterion"]
                fields[gettext("Points for criterion %(number)s") % {"number": number}] = str(
                    row["points"]
                )
        elif name not in _NOT_PLAIN:
            text = "\n".join(value) if isinstance(value, list) else value
            fields[_label(as_label(name), blank)] = text
    return fields


def marked(old: str, new: str) -> list[Piece]:
    """Without its insertions it is the old text, and without its deletions the new."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    pieces: list[Piece] = []
    deleted = inserted = ""
    for step in LCSseq.opcodes(before, after):
        gone = "".join(before[step.src_start : step.src_end])
        # A space between two changes would only cut one phrase into pieces.
        if step.tag != "equal" or (gone.isspace() and (deleted or inserted)):
            deleted += gone
            inserted += "".join(after[step.dest_start : step.dest_end])
        else:
            pieces += [Piece(DELETED, deleted), Piece(INSERTED, inserted), Piece(SAME, gone)]
            deleted = inserted = ""
    pieces += [Piece(DELETED, deleted), Piece(INSERTED, inserted)]
    return [piece for piece in pieces if piece.text]


def _wording(revision: Revision) -> Wording:
    rows = (row for row in revision.evidence.all() if row.role == Evidence.Role.QUOTE)
    # As it was written: an amendment adds rows in later editions.
    spans = {(row.start, row.end): row.chunk for row in rows if row.chunk_id == revision.chunk_id}
    quotes = [
        (chunk.parsed().pinpoint(start, end), chunk.content[start:end])
        for (start, end), chunk in sorted(spans.items())
    ]
    proposed = [("", quote) for quote in revision.quotes]
    return Wording(revision.content, revision.difficulty, quotes or proposed)


def _changed(label: str, old: str, new: str, note: str = "") -> Iterator[Difference]:
    if old != new and not note:
        note = gettext("Added") if not old else gettext("Removed") if not new else ""
        note = note or (gettext("Spacing only") if old.split() == new.split() else "")
    if old != new or note:
        yield Difference(label, marked(old, new), note)


def _choices(
    blank: str, old: ChoiceQuestion | None, new: ChoiceQuestion | None
) -> Iterator[Difference]:
    absent = ("", Option("", "", ""))
    before = {o.id: (letter, o) for letter, o in old.lettered.items()} if old else {}
    after = {o.id: (letter, o) for letter, o in new.lettered.items()} if new else {}
    old_keys, new_keys = ([key.id for key in each.keys] if each else [] for each in (old, new))
    # A model's rewrite gives a reworded option a new id, so those left over are paired, keys first.
    gone = sorted((id_ for id_ in before if id_ not in after), key=lambda id_: id_ not in old_keys)
    come = sorted((id_ for id_ in after if id_ not in before), key=lambda id_: id_ not in new_keys)
    was = {id_: id_ for id_ in after if id_ in before} | dict(zip(come, gone, strict=False))
    pairs = [(before.get(was.get(id_, ""), absent), after[id_]) for id_ in after]
    pairs += [(before[id_], absent) for id_ in gone[len(come) :]]
    for (old_letter, earlier), (letter, later) in pairs:
        note = (
            gettext("Moved from %(old_letter)s") % {"old_letter": old_letter}
            if old_letter and letter not in ("", old_letter)
            else ""
        )
        name = letter or old_letter
        yield from _changed(
            _label(gettext("Option %(letter)s") % {"letter": name}, blank),
            earlier.text,
            later.text,
            note,
        )
        label = _label(gettext("Explanation of %(letter)s") % {"letter": name}, blank)
        yield from _changed(label, earlier.explanation, later.explanation)
    if {was.get(id_) for id_ in new_keys} != set(old_keys):
        pieces = [Piece(DELETED, _key(old)), Piece(INSERTED, _key(new))]
        yield Difference(
            _label(pgettext("the right answer", "Key"), blank),
            [piece for piece in pieces if piece.text],
        )


def _key(question: ChoiceQuestion | None) -> str:
    letters = question.key_letters if question else []
    return "; ".join(f"{x}. {question.lettered[x].text}" for x in letters) if question else ""


def _quotes(old: Sequence[tuple[str, str]], new: Sequence[tuple[str, str]]) -> Iterator[Difference]:
    gone, come = [q for q in old if q not in new], [q for q in new if q not in old]
    for (old_place, before), (place, after) in zip_longest(gone, come, fillvalue=("", "")):
        note = (
            gettext("Was in %(old_place)s") % {"old_place": old_place}
            if old_place and place not in ("", old_place)
            else ""
        )
        label = ", ".join(filter(None, [gettext("Evidence"), place or old_place]))
        yield from _changed(label, before, after, note)


def _label(name: str, blank: str) -> str:
    return (
        gettext("%(name)s, blank “%(blank)s”") % {"name": name, "blank": blank} if blank else name
    )
