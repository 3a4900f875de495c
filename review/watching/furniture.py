"""Lines in which a page speaks of itself, where no markup has set them apart from the law.

A line that is left out by mistake would hide an amendment, so each pattern is narrow.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from regulations.chunks import ParsedChunk, Unit

_LONGEST = 160
_DAY = r"(?:\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|(?:19|20)\d\d\b)"
_CLOCK = r"\d?\d:\d\d"
_REST_OF_A_TIME = r"(?:[\W\d]|[TZ]|\b(?:at|um|à|uhr|utc|gmt|bst|ces?t|[ecmp][sd]t)\b|[ap]m\b)*$"
_WHEN = rf"(?:\w+\W+){{0,4}}(?:{_DAY}|{_CLOCK}|ago\b){_REST_OF_A_TIME}"
_STAMP = re.compile(
    r"\W*(?:(?:th(?:is|e) )?(?:web ?)?(?:page|site|document|copy|text)(?: was)? |date )?(?:last )?"
    r"(?:updated?|modified|edited|reviewed|checked|generated|rendered|retrieved|accessed|printed"
    r"|downloaded|served|cached|fetched|(?:current|up to date) as (?:of|at)|timestamp|stand"
    r"|(?:zuletzt )?(?:aktualisiert|abgerufen|geändert)|letzte (?:aktualisierung|änderung)"
    r"|(?:dernière )?mise à jour|consulté|última actualización|ultimo aggiornamento"
    rf"|laatst bijgewerkt)\W+{_WHEN}"
    r"|\W*(?:©|copyright\W+(?:c\W+)?\d{4})"
    r"|\W*(?:you are visitor|page views)\b"
    r"|\W*(?:page )?(?:generated|rendered|served) in [\d.]+ ?m?s",
    re.IGNORECASE,
)
# These count only as a text's last lines. The first two are a moment, in any language.
_FOOT = re.compile(
    rf".*{_DAY}\D{{1,5}}{_CLOCK}:\d\d"
    rf"|\W*(?=.*{_DAY})(?=.*{_CLOCK}){_WHEN}"
    r"|\W*(?:visitors?|visits|views|hits)\W+[\d ,.]+$"
    r"|\W*(?:(?:request|session|trace|ray|build)[ -]id|(?:served|powered|generated) by|follow us"
    r"|back to top|(?:print|share) this page|was this page|subscribe to our|home ?[|·•])(?!\w)"
    r"|.*\b(?:(?:we|site) uses? cookies|all rights reserved)\b",
    re.IGNORECASE,
)
_RULE = re.compile(r"\b(?:shall|must|may not|appl(?:y|ies)|muss|müssen|gilt|doit|doivent)\b")


def without_furniture(chunk: ParsedChunk, *, is_last: bool) -> ParsedChunk:
    """For comparing only: its content stays, and its lines no longer cover all of that."""

    def is_like(pattern: re.Pattern[str], unit: Unit) -> bool:
        line = _line(chunk, unit)
        is_aside = len(line) <= _LONGEST and not unit.is_row and not _RULE.search(line)
        return is_aside and bool(pattern.match(line))

    units = [unit for unit in chunk.units if not is_like(_STAMP, unit)]
    foot = takewhile(lambda unit: is_last and is_like(_FOOT, unit), reversed(units))
    return replace(chunk, units=tuple(units[: len(units) - len(list(foot))]))


def restless_shapes(first: Sequence[ParsedChunk], second: Sequence[ParsedChunk]) -> set[str]:
    """Of lines whose figures differ between two fetches in a row: a clock, a counter or an id."""
    ours, theirs = (
        {_line(chunk, unit) for chunk in chunks for unit in chunk.units}
        for chunks in (first, second)
    )
    return set(map(_shape, ours - theirs)) & set(map(_shape, theirs - ours))


def without_shapes(chunks: Sequence[ParsedChunk], shapes: set[str]) -> list[ParsedChunk]:
    return [
        replace(chunk, units=tuple(u for u in chunk.units if _shape(_line(chunk, u)) not in shapes))
        for chunk in chunks
    ]


def _shape(line: str) -> str:
    return re.sub(r"\w+", lambda word: word[0] if word[0].isalpha() else "#", line)


def _line(chunk: ParsedChunk, unit: Unit) -> str:
    return chunk.content[unit.start : unit.end]
