"""Whether a fetched text is the same law at all, and whether its words have changed."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from regulations.chunks import Document, ParsedChunk, SectionType
from regulations.comparison import doubts
from regulations.comparison.provisions import OPERATIVE, Comparison, compare
from regulations.comparison.text import Text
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


def says_the_same(old: Sequence[ParsedChunk], new: Sequence[ParsedChunk]) -> bool:
    return not _compare(old, new).changed


def digest(chunks: Sequence[ParsedChunk]) -> str:
    """The same for texts that differ only in markup, white space and furniture."""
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
        lost = old.content.removeprefix(words) if old.content.startswith(words) else ""
        is_mid_sentence = lost.partition("\n")[0].strip(" .") and not words.endswith((".", ";"))
        if is_mid_sentence or (lost.strip(" .") and known[-1].new is None):
            return f"It may be cut off in {new.label}."
    return ""


def _compare(old: Sequence[ParsedChunk], new: Sequence[ParsedChunk]) -> Comparison:
    return compare(_law_alone(old), _law_alone(new))


def _law_alone(chunks: Sequence[ParsedChunk]) -> list[ParsedChunk]:
    law = [chunk for chunk in chunks if chunk.section_type in _LAW]
    return [without_furniture(chunk, is_last=chunk is law[-1]) for chunk in law]


def _is_cut_off(warnings: Sequence[str]) -> bool:
    return any("cut off" in warning for warning in warnings)


def _has_articles(chunks: Sequence[ParsedChunk]) -> bool:
    return any(chunk.section_type is SectionType.ARTICLE for chunk in chunks)
