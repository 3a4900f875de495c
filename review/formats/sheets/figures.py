"""Reads numbers with either decimal sign. The others in the table say what `1,000` means."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from generation.questions.base import InvalidQuestion, plain
from review.formats.sheets.records import Record
from review.formats.sheets.table import Cell

_NUMBER = r"[+-]?(?:[0-9]|[.,](?=[0-9]))(?>(?:[0-9]|[.,' ](?=[0-9]))*)(?:[eE][+-]?[0-9]{1,2})?"
_UNIT = r"[^\s0-9.,|+-][^0-9|]{0,24}"
_ANSWER = re.compile(
    rf"(?P<currency>[€$£] ?)?(?P<first>{_NUMBER})"
    rf"(?: ?(?:±|\+/?-) ?(?P<tolerance>{_NUMBER})"
    rf"| ?(?:\.\.\.?|–|-|to|bis|à|tot) ?(?P<last>{_NUMBER}))? ?(?P<unit>{_UNIT})?"
)
_WITH_DECIMAL_SIGN = {
    sign: re.compile(
        rf"[+-]?(?:[1-9][0-9]{{0,2}}(?:[{group}' ][0-9]{{3}})+|[0-9]*)(?:[{sign}][0-9]+)?"
        r"(?:[eE][+-]?[0-9]{1,2})?"
    )
    for sign, group in (".,", ",.")
}
_LONGEST = 120


def parts(text: str) -> dict[str, str]:
    """Of an answer such as `72 ± 0.5 hours` or `10 to 20`. Empty if it is no figure."""
    match = _ANSWER.fullmatch(_tidied(text)) if len(text) <= _LONGEST else None
    found = (
        {name: part.strip() for name, part in match.groupdict().items() if part} if match else {}
    )
    figures = (found[name] for name in ("first", "tolerance", "last") if name in found)
    return found if all(map(readings, figures)) else {}


def readings(text: str) -> dict[str, Decimal]:
    """The number, by each decimal sign with which the text is one."""
    if len(text) > _LONGEST or not re.fullmatch(_NUMBER, text := _tidied(text)):
        return {}
    return {
        sign: Decimal(re.sub(f"[^0-9eE+{sign}-]", "", text).replace(",", "."))
        for sign, pattern in _WITH_DECIMAL_SIGN.items()
        if pattern.fullmatch(text)
    }


class Figures:
    def __init__(self, cells: Iterable[Cell], separator: str) -> None:
        """From the table's numerical answers."""
        typed = (parts(cell.text) for cell in cells if cell.number is None)
        ways = [readings(part) for each in typed for part in each.values()]
        self._signs = {sign for each in ways if len(each) == 1 for sign in each}
        self._separator = separator

    def read(self, text: str, record: Record) -> str:
        ways = readings(text)
        if not ways:
            raise InvalidQuestion(f"“{text[:40]}” is not a number")
        if len(set(ways.values())) == 1:
            return plain(next(iter(ways.values())))
        if record.header.is_ours and "." in text:
            return plain(ways["."])
        if len(self._signs) == 1 and not record.header.is_ours:
            return plain(ways[next(iter(self._signs))])
        # Countries with a decimal comma seldom separate cells with one.
        if "." in text and self._separator == "," and not self._signs:
            record.warn(f"The point in {text} was read as a decimal point.")
            return plain(ways["."])
        small, large = map(plain, sorted(ways.values()))
        raise InvalidQuestion(
            f"“{text}” may mean {large} or a number near {Decimal(small):.0f}, and the other rows "
            f"do not settle it. Write {large}, or {text}0 for the decimal"
        )

    def of_cell(self, cell: Cell, record: Record) -> str:
        if cell.is_date:
            raise InvalidQuestion(
                f"a number is needed where it has the date {cell.text}. "
                "Format the cell as text and type the number again"
            )
        return self.read(cell.text, record) if cell.number is None else plain(cell.number)


def _tidied(text: str) -> str:
    """With plain digits, spaces and signs. A raised digit stays raised."""
    wide = re.sub("[０-９．，－]+", lambda run: unicodedata.normalize("NFKC", run[0]), text)
    return " ".join(wide.replace("−", "-").replace("’", "'").split())
