"""Whether a fetched text is the same law at all, and whether its words have changed."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from regulations.chunks import Document, ParsedChunk, SectionType, Unit
from regulations.comparison import doubts
from regulations.comparison.provisions import OPERATIVE, Comparison, compare
from regulations.comparison.text import Text
from regulations.language import name_of
from regulations.models import Edition

_LAW = (*OPERATIVE, SectionType.RECITAL)
_LONGEST_STAMP = 160
_DAY = r"(?:\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|(?:19|20)\d\d\b)"
_CLOCK = r"\d?\d:\d\d"
# A line in which a page speaks of itself, and that no markup sets apart from the law.
_STAMP = re.compile(
    r"\W*(?:(?:th(?:is|e) )?(?:web ?)?(?:page|site|document|copy|text)(?: was)? |date )?(?:last )?"
    r"(?:updated?|modified|edited|reviewed|checked|generated|rendered|retrieved|accessed|printed"
    r"|downloaded|served|cached|fetched|(?:current|up to date) as (?:of|at)|as (?:of|at)|timestamp"
    r"|stand|(?:zuletzt )?(?:aktualisiert|abgerufen|geändert)|letzte (?:aktualisierung|änderung)"
    r"|(?:dernière )?mise à jour|consulté|última actualización|ultimo aggiornamento"
    r"|laatst bijgewerkt)"
    rf"(?:\W+(?:on|at|am|le|op)\b)?\W+(?:\w+\W+){{0,3}}(?:{_DAY}|{_CLOCK}|\w+ ago\b)"
    r"|\W*(?:©|copyright\W+(?:c\W+)?\d{4})"
    r"|\W*(?:(?:you are )?visitors?(?: number| no)?|(?:page )?views|hits)\W+[\d ,.]+$"
    r"|\W*(?:request|session|trace|ray|build)[ -]id\b"
    r"|\W*(?:page )?(?:generated|rendered|served) in [\d.]+ ?m?s",
    re.IGNORECASE,
)
# In any language, but only as the last lines: a date with the time to the second, or by itself.
_MOMENT = re.compile(
    rf".*{_DAY}\D{{1,5}}{_CLOCK}:\d\d|\W*(?:\w+\W+){{0,3}}{_DAY}\D{{1,5}}{_CLOCK}\W*[A-Z]{{0,4}}\W*$"
)
_RULE = re.compile(r"\b(?:shall|must|may not|appl(?:y|ies)|muss|müssen|gilt|doit|doivent)\b")


@dataclass(frozen=True)
class Stored:
    edition: Edition
    chunks: Sequence[ParsedChunk]

    @classmethod
    def of(cls, edition: Edition) -> "Stored":
        return cls(edition, [chunk.parsed() for chunk in edition.chunks.all()])


def says_the_same(old: Sequence[ParsedChunk], new: Sequence[ParsedChunk]) -> bool:
    return not _compare(old, new).changed


def digest(chunks: Sequence[ParsedChunk]) -> str:
    """The same for texts that differ only in markup, white space and stamps."""
    texts = map(Text, _law_alone(chunks))
    said = "\n".join(f"{text.chunk.label}|{text.heading}|{text.wording}" for text in texts)
    return hashlib.sha256(said.encode()).hexdigest()


def objection(current: Stored, found: Document) -> str:
    """Why it is no later text of the same act. Empty if it may be one."""
    edition = current.edition
    if reason := doubts.other_identifier(edition.identifier, found.identifier):
        return f"The source holds another act. {reason}"
    # Some sites never close their markup, and then the current text has the warning too.
    if _is_cut_off(found.warnings) and not _is_cut_off(edition.warnings):
        return f"The download is cut off in {found.chunks[-1].label}."
    if reason := doubts.other_words(current.chunks, found.chunks):
        if found.language != edition.language and _has_articles(found.chunks):
            return f"The source holds a text in {name_of(found.language)}."
        return f"The source holds something else, such as an error page or a login. {reason}"
    if reason := _missing_part(_compare(current.chunks, found.chunks)):
        return f"{reason} If the law has really changed so, add the new text by hand."
    return ""


def _missing_part(comparison: Comparison) -> str:
    if ending := doubts.lost_ending(comparison):
        return ending
    known = [pair for pair in comparison.pairs if pair.old and pair.chunk.section_type in OPERATIVE]
    kept = [(pair.old.chunk, pair.new.chunk) for pair in known if pair.old and pair.new]
    if len(kept) * 2 < len(known):
        return f"The source holds only {len(kept)} of the {len(known)} provisions."
    for old, new in kept[-1:]:
        words = new.content.rstrip()
        rest = old.content.removeprefix(words) if old.content.startswith(words) else ""
        if rest.partition("\n")[0].strip(" .") and not words.endswith((".", ";")):
            return f"It may be cut off: {new.label} stops in the middle of a sentence."
    return ""


def _compare(old: Sequence[ParsedChunk], new: Sequence[ParsedChunk]) -> Comparison:
    return compare(_law_alone(old), _law_alone(new))


def _law_alone(chunks: Sequence[ParsedChunk]) -> list[ParsedChunk]:
    law = [chunk for chunk in chunks if chunk.section_type in _LAW]
    return [_without_stamps(chunk, is_last=chunk is law[-1]) for chunk in law]


def _without_stamps(chunk: ParsedChunk, *, is_last: bool) -> ParsedChunk:
    def is_like(pattern: re.Pattern[str], unit: Unit) -> bool:
        line = chunk.content[unit.start : unit.end]
        is_aside = len(line) <= _LONGEST_STAMP and not unit.is_row and not _RULE.search(line)
        return is_aside and bool(pattern.match(line))

    units = [unit for unit in chunk.units if not is_like(_STAMP, unit)]
    if is_last:
        moments = list(takewhile(lambda unit: is_like(_MOMENT, unit), reversed(units)))
        units = units[: len(units) - len(moments)]
    return replace(chunk, units=tuple(units))


def _is_cut_off(warnings: Sequence[str]) -> bool:
    return any("cut off" in warning for warning in warnings)


def _has_articles(chunks: Sequence[ParsedChunk]) -> bool:
    return any(chunk.section_type is SectionType.ARTICLE for chunk in chunks)
