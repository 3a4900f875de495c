"""A list of options on the form: a question's own, or one dropdown's."""

import secrets
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any

from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext

from generation.questions.choices import ChoiceQuestion, make_options
from generation.questions.ordering import OPTION_COUNT
from review.pages.editor.sheet import Field, Sheet

_COLUMNS = ("option", "option_explanation", "option_id")
_MAX_ID_LENGTH = 200


@dataclass(frozen=True)
class OptionRow:
    letter: str
    is_key: bool
    option: Field
    explanation: Field
    id: Field


def option_data(choices: ChoiceQuestion, prefix: str) -> dict[str, list[str]]:
    columns = zip(*((o.text, o.explanation, o.id) for o in choices.options), strict=True)
    data = {prefix + name: list(column) for name, column in zip(_COLUMNS, columns, strict=True)}
    return data | {f"{prefix}key": choices.key_letters}


class Options:
    def __init__(self, sheet: Sheet, prefix: str = "", gap: str = "") -> None:
        """`gap` is a dropdown's mark in the question, such as "{{who}}"."""
        self._sheet, self.prefix, self._gap = sheet, prefix, gap
        names, keys = [prefix + name for name in _COLUMNS], sheet.data.getlist(f"{prefix}key")
        least = 2 if names[0] in sheet.data else OPTION_COUNT
        self.rows = []
        for place, fields in enumerate(sheet.rows(*names, least=least)):
            letter = ascii_uppercase[place : place + 1] or str(place + 1)
            self.rows.append(OptionRow(letter, letter in keys, *fields))

    def to_json(self, earlier: ChoiceQuestion | None, *, many: bool = False) -> dict[str, Any]:
        """Rows left wholly empty do not count."""
        sheet = self._sheet
        used = [row for row in self.rows if row.option.text or row.explanation.text or row.is_key]
        self._check(used, many)
        rows = dict(zip(ascii_uppercase, used, strict=False))
        keys = [letter for letter, row in rows.items() if row.is_key] or ["A"]
        options = {letter: sheet.text(row.option) for letter, row in rows.items()}
        return {
            "options": {"A": "", "B": ""} | options,
            "explanations": {letter: sheet.text(row.explanation) for letter, row in rows.items()},
            "option_ids": dict(zip(rows, _ids(list(rows.values()), earlier), strict=True)),
            **({"correct_answers": keys} if many else {"correct_answer": keys[0]}),
        }

    def _check(self, used: list[OptionRow], many: bool) -> None:
        sheet, gap, limit = self._sheet, self._gap, len(ascii_uppercase)
        if len(used) < 2:
            empty = [row.option for row in self.rows[:2] if not row.option.text]
            sheet.lacks(
                gettext("Write at least two options for %(gap)s.") % {"gap": gap}
                if gap
                else gettext("Write at least two options."),
                *empty,
            )
        elif len(used) > limit:
            sheet.lacks(
                gettext("Keep to %(limit)s options for %(gap)s.") % {"limit": limit, "gap": gap}
                if gap
                else gettext("Keep to %(limit)s options.") % {"limit": limit}
            )
        elif unwritten := [row for row in used if not row.option.text]:
            options = _named(unwritten)
            message = (
                gettext("Write or remove %(options)s for %(gap)s.")
                % {"options": options, "gap": gap}
                if gap
                else gettext("Write or remove %(options)s.") % {"options": options}
            )
            sheet.lacks(message, *(row.option for row in unwritten))
        keys = sum(row.is_key for row in used)
        if not keys or (keys > 1 and not many):
            if gap:
                message = gettext("Mark the one right option for %(gap)s.") % {"gap": gap}
            elif many:
                message = gettext("Mark every right option.")
            else:
                message = gettext("Mark the one right option.")
            sheet.lacks(message, Field(f"{self.prefix}key"))
        if bare := [row for row in used if row.option.text and not row.explanation.text]:
            options = _named(bare)
            message = (
                gettext("Explain %(options)s for %(gap)s.") % {"options": options, "gap": gap}
                if gap
                else gettext("Explain %(options)s.") % {"options": options}
            )
            sheet.wants(message, *(row.explanation for row in bare))


def _named(rows: list[OptionRow]) -> str:
    letters = get_text_list([row.letter for row in rows], gettext("and"))
    return ngettext("option %(letters)s", "options %(letters)s", len(rows)) % {"letters": letters}


def _ids(rows: list[OptionRow], earlier: ChoiceQuestion | None) -> list[str]:
    """Words that were there keep their id wherever they go, and reworded ones keep their row's."""
    by_text = {option.text: option.id for option in earlier.options} if earlier else {}
    kept = [by_text.pop(row.option.text, "") for row in rows]
    fresh = make_options([(row.option.text, "") for row in rows])
    claimed = {row.id.text for row in rows}
    for place, (row, new) in enumerate(zip(rows, fresh, strict=True)):
        wanted = (row.id.text[:_MAX_ID_LENGTH], "" if new.id in claimed else new.id)
        free = (each for each in wanted if each and each not in kept)
        kept[place] = kept[place] or next(free, secrets.token_hex(4))
    return kept
