"""What a person has typed, read field by field, with a note of whatever stops it being saved."""

import re
from dataclasses import dataclass
from decimal import Decimal
from itertools import zip_longest

from django.utils.datastructures import MultiValueDict
from django.utils.text import capfirst
from django.utils.translation import gettext

from generation.agents.replies import storable
from generation.questions.base import plain
from generation.questions.numerical import read_number

MAX_TEXT_LENGTH = 4000
_MAX_DIGITS = 28
_NUMBER_AND_UNIT = re.compile(r"([^\d\s.,+−-]*)\s*([+−-]?\d[\d\s.,]*)([^\d\s.,]\D*)?")
# A thousand and more in one country, and little more than one in the next.
_TWO_READINGS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")

Data = MultiValueDict[str, str]


@dataclass(frozen=True)
class Field:
    name: str
    text: str = ""
    # Among the fields of that name.
    place: int = 0


@dataclass(frozen=True)
class Problem:
    message: str
    fields: tuple[Field, ...] = ()


class Sheet:
    def __init__(self, data: Data, *, may_be_bare: bool = False) -> None:
        """Mending a word of an imported question must not wait for explanations and evidence."""
        self.data, self._may_be_bare = data, may_be_bare
        self.problems: list[Problem] = []
        self.remarks: list[str] = []
        # Whether something stands in for a part of the answer that is missing.
        self.has_stand_ins = False

    def __getitem__(self, name: str) -> Field:
        return Field(name, tidy(self.data.get(name) or ""))

    def rows(self, *names: str, least: int = 1) -> list[tuple[Field, ...]]:
        """Fields that repeat together, filled up with empty rows."""
        columns = [self.data.getlist(name) for name in names]
        return [
            tuple(Field(name, tidy(text), place) for name, text in zip(names, texts, strict=True))
            for place, (_, *texts) in enumerate(zip_longest([""] * least, *columns, fillvalue=""))
        ]

    def refuse(self, message: str, *fields: Field) -> None:
        self.problems.append(Problem(message, fields))

    def wants(self, message: str, *fields: Field) -> None:
        """For an explanation or evidence that is missing."""
        if self._may_be_bare:
            self.remarks.append(message)
        else:
            self.refuse(message, *fields)

    def explanation(self, field: Field, if_empty: str) -> str:
        if not field.text:
            self.wants(if_empty, field)
        return self.text(field)

    def lacks(self, message: str, *fields: Field) -> None:
        """As `refuse`, where the caller goes on with a stand-in."""
        self.refuse(message, *fields)
        self.has_stand_ins = True

    def text(self, field: Field, if_empty: str = "", limit: int = MAX_TEXT_LENGTH) -> str:
        if len(field.text) > limit:
            self.refuse(
                gettext("Cut “%(start)s…” to %(limit)s characters.")
                % {"start": field.text[:30], "limit": f"{limit:,}"},
                field,
            )
        elif if_empty and not field.text:
            self.refuse(if_empty, field)
        return field.text[:limit]

    def number(self, field: Field, what: str) -> Decimal:
        """`what` names it with its article, as in "the tolerance"."""
        typed, number = field.text[:40], read_number(field.text[:MAX_TEXT_LENGTH])
        if not typed:
            # Translators: %(what)s is "the value", "the tolerance" and so on.
            self.lacks(gettext("Give %(what)s.") % {"what": what}, field)
        elif number is None:
            message = gettext("%(what)s, “%(typed)s”, is not a decimal number.") % {
                "what": what,
                "typed": typed,
            }
            self.lacks(f"{capfirst(message)} {_how_to_write(typed)}", field)
        elif max(abs(number.adjusted()), len(number.as_tuple().digits)) > _MAX_DIGITS:
            message = gettext("%(what)s has more than %(limit)s digits.") % {
                "what": what,
                "limit": _MAX_DIGITS,
            }
            self.lacks(capfirst(message), field)
        else:
            if _TWO_READINGS.fullmatch(typed):
                self.remarks.append(
                    gettext("“%(typed)s” is read as %(number)s: its comma groups thousands.")
                    % {"typed": typed, "number": plain(number)}
                    if "," in typed
                    else gettext("“%(typed)s” is read as %(number)s: its stop is a decimal point.")
                    % {"typed": typed, "number": plain(number)}
                )
            return number
        return Decimal(1)


def tidy(text: str) -> str:
    return " ".join(storable(text).split())


def _how_to_write(typed: str) -> str:
    match = _NUMBER_AND_UNIT.fullmatch(typed)
    if match and read_number(match[2]) is not None and (unit := match[1] or match[3]):
        return gettext("Leave out “%(unit)s”: a unit does not belong in this box.") % {"unit": unit}
    return gettext("Write it in digits, such as 1250.5 or 1250,5.")
