"""Whether a fetched text is the same law at all, and whether its words have changed."""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from regulations.chunks import Document, ParsedChunk, SectionType
from regulations.comparison import doubts, preambles
from regulations.comparison.pairs import Pair
from regulations.comparison.provisions import OPERATIVE, Comparison, compare
from regulations.comparison.words import wording
from regulations.language import name_of
from regulations.models import Edition
from review.watching.furniture import without_furniture

_LAW = (*OPERATIVE, SectionType.RECITAL)


@dataclass(frozen=True)
class Stored:
    edition: Edition
    chunks: Sequence[ParsedChunk]

    @classmethod
    def of(cls, edition: Edition) -> "Stored":
        return cls(edition, [chunk.parsed() for chunk in edition.chunks.all()])


def says_the_same(
    old: Sequence[ParsedChunk], new: Sequence[ParsedChunk], relied_on: Collection[str] = ()
) -> bool:
    """`relied_on` labels what counts in full, even if it is front or back matter."""
    if not changes(_compare(old, new), relied_on):
        return True
    # A heading that becomes a bold line, or the reverse, parts the same words anew.
    openings = {each.label for each in (*old, *new) if each.section_type is SectionType.PREAMBLE}
    return any(
        digest(old, labels) == digest(new, labels)
        for labels in (relied_on, {*relied_on, *openings})
    )


def changes(comparison: Comparison, relied_on: Collection[str]) -> list[Pair]:
    listed = set(comparison.changed) | {
        pair
        for pair in comparison.pairs
        if pair.chunk.label in relied_on
        and pair.chunk.section_type not in comparison.left_out
        and pair.kind != "unchanged"
    }
    return [pair for pair in comparison.pairs if pair in listed]


def digest(chunks: Sequence[ParsedChunk], relied_on: Collection[str] = ()) -> str:
    """The same for texts that differ only in markup, white space and furniture."""
    return hashlib.sha256("".join(_running_text(chunks, relied_on)).encode()).hexdigest()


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
    reason = _missing_part(_compare(current.chunks, found.chunks))
    if reason and not says_the_same(current.chunks, found.chunks):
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
        lost = old.content.removeprefix(words) if old.content.startswith(words) else ""
        is_mid_sentence = lost.partition("\n")[0].strip(" .") and not words.endswith((".", ";"))
        if is_mid_sentence or (lost.strip(" .") and known[-1].new is None):
            return f"It may be cut off in {new.label}."
    return ""


def _compare(old: Sequence[ParsedChunk], new: Sequence[ParsedChunk]) -> Comparison:
    return compare(_without_furniture(old), _without_furniture(new))


def _without_furniture(chunks: Sequence[ParsedChunk]) -> list[ParsedChunk]:
    ends = [chunk for chunk in chunks if chunk.section_type in _LAW][-1:] + list(chunks[-1:])
    return [without_furniture(chunk, is_last=chunk in ends) for chunk in chunks]


def _running_text(chunks: Sequence[ParsedChunk], relied_on: Collection[str]) -> Iterator[str]:
    """The words that count, with each heading where it stands."""
    is_manual = not preambles.are_formulas(chunks)
    above: tuple[str, ...] = ()
    for chunk in _without_furniture(chunks):
        lines = [chunk.content[unit.start : unit.end] for unit in chunk.units]
        if chunk.section_type in OPERATIVE:
            # The path begins with the text's title, and ends with the provision's own.
            divisions = chunk.hierarchy_path[1:-1]
            yield from (wording(each) for each in divisions if each not in above)
            above = chunk.hierarchy_path[1:]
            yield wording(f"{chunk.number} {chunk.heading}" if chunk.number else chunk.title)
        elif chunk.section_type is SectionType.RECITAL:
            yield wording(chunk.number or "")
        elif chunk.label not in relied_on:
            lines = [lines[n] for n in sorted(preambles.rule_lines(chunk)) if is_manual]
        yield from map(wording, lines)


def _is_cut_off(warnings: Sequence[str]) -> bool:
    return any("cut off" in warning for warning in warnings)


def _has_articles(chunks: Sequence[ParsedChunk]) -> bool:
    return any(chunk.section_type is SectionType.ARTICLE for chunk in chunks)
