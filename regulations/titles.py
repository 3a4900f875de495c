"""An act's identifier and everyday name, from the lines of its full title."""

import re
from collections.abc import Sequence

from regulations import eu_numbers

_IDENTIFIER = re.compile(r"(.{0,80}?\d{1,4}/\d{1,4}(?:/[A-ZÜØΑ-ΩА-Я]{2,7}|/Euratom)?)(?![\d/])")
# A bracketed name that ends a line, as in "... (Artificial Intelligence Act)".
_SHORT_NAME = re.compile(r"\S \(([^\W\d][^()]{3,79})\)$")
_EU_ACT = re.compile(
    r"(?:[^\W\d_]+ ){1,8}(?:\([^\W\d_]{2,4}(?:, \w+)?\) (?:\w{1,3}[.°]{0,2}o? ?)?\d{1,4}/\d{1,4}"
    r"|\d{2,4}/\d{1,4}/[^\W\d_]{2,7})\b"
)
_NATIONAL_ACT = re.compile(
    r".{3,180} (?:Act|Order|Regulations|Rules|Measure)(?: \(\w[\w ]*\))?,? (?:19|20)\d\d\.?$", re.I
)
# "Ley Orgánica 3/2018, de 5 de diciembre", "LOI n° 78-17 du 6 janvier 1978"
_CONTINENTAL_ACT = re.compile(
    r"((?:Ley|Real Decreto|Loi|Décret|Ordonnance|Lei|Decreto)(?:[ -][^\W\d_]{3,12}){0,2} "
    r"(?:n\.?[°º] ?)?\d{1,4}[/-]\d{1,4}),? (?:de|du) \d",
    re.IGNORECASE,
)
# "45 CFR Part 164", "S.I. No. 336 of 2011", "2023 No. 734"
_SERIES_NUMBER = re.compile(
    r"\d{1,2} CFR Parts? \d+(?:(?:,|,? and) \d+)*(?=$| \(|[—–])|S\.? ?I\.? No\.? \d+(?: of |/)\d{4}"
    r"|(?:19|20)\d\d (?:No\.|c\.|CHAPTER|asp|asc|anaw) \d+\b|Number \d+ of \d{4}$"
)
_KIND_IN_CAPITALS = re.compile(r"[A-ZÀ-Þ ]{8,80}(?= [a-z]+ \d)")
MAX_NAME_LENGTH = 200


def names_an_act(line: str) -> bool:
    is_named = _EU_ACT.match(line) or _NATIONAL_ACT.match(line) or re.match(r"\d+ CFR Part", line)
    is_stopped_title = _CONTINENTAL_ACT.match(line) or (is_named and is_in_capitals(line))
    return bool(is_stopped_title if line[-1:] == "." else is_named and line[-1] not in ",;:")


def is_in_capitals(line: str) -> bool:
    return line.replace("ß", "").isupper()


def series_number(lines: Sequence[str]) -> str:
    """A national act's number, which stands on a line of its own near the title."""
    return next((match[0] for line in lines if (match := _SERIES_NUMBER.match(line))), "")


def identifier_of(title_lines: Sequence[str]) -> str:
    if not title_lines:
        return ""
    match = _CONTINENTAL_ACT.match(title_lines[0]) or _IDENTIFIER.match(title_lines[0])
    # An older act has its number on a line of its own: "(98/699/JHA)".
    own_line = (re.search(r"\( ?(\d{2,4}/\d{1,4}/\w+) ?\)$", line) for line in title_lines)
    kind = _KIND_IN_CAPITALS.match(title_lines[0])
    if (not match or kind) and (number := next(filter(None, own_line), None)):
        return f"{(kind[0] if kind else title_lines[0][:80]).title()} {number[1]}"
    # "Regulation (EU) 2016/679" in a British title is the act that it amends.
    if not match or (_NATIONAL_ACT.match(title_lines[0]) and not _EU_ACT.match(title_lines[0])):
        return ""
    # Capitals inside brackets or after a slash are abbreviations: (EU), 2014/90/EU.
    return re.sub(r"(?<!\S)[^\W\d_]{4,}", lambda word: word[0].capitalize(), match[1])


def number_of(identifier: str) -> str:
    """Such as 2016/679, which is the same in every language; empty if there is none."""
    match = re.search(r"\d+/\d+", identifier)
    return match[0] if match else ""


def is_same_act(one: str, other: str) -> bool:
    """Since 2015 the EU numbers all kinds of act in one series, so there the number is enough."""
    numbers = [
        re.search(r"\([^\W\d]{2,4}\) (20(?:1[5-9]|[2-9]\d)/\d+)$", each) for each in (one, other)
    ]
    if numbers[0] and numbers[1]:
        return numbers[0][1] == numbers[1][1]
    return bool(one) and (one == other or eu_numbers.is_same(one, other))


def name_of(title_lines: Sequence[str]) -> str:
    identifier = identifier_of(title_lines)
    if not identifier:
        name = " ".join(title_lines[: _name_lines(title_lines)])[:MAX_NAME_LENGTH]
        return re.sub(r"(?<=\d{4})\.$", "", name)
    names = (match[1] for line in title_lines if (match := _SHORT_NAME.search(line)))
    short_name = next(names, None)
    return f"{identifier} ({short_name})" if short_name else identifier


def _name_lines(title_lines: Sequence[str]) -> int:
    """A first line such as "COUNCIL DECISION" names nothing until the rest follows."""
    is_only_a_kind = (
        title_lines and is_in_capitals(title_lines[0]) and len(title_lines[0].split()) < 5
    )
    return 3 if is_only_a_kind and not re.search(r"\d", title_lines[0]) else 1
