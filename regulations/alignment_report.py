"""How much of two editions is aligned, provision by provision."""

from dataclasses import dataclass
from enum import StrEnum

from regulations.alignment import Alignment, Pair, between
from regulations.chunks import SectionType
from regulations.comparison.provisions import OPERATIVE
from regulations.models import Chunk, Edition

# Titles, citations and closing formulas are not law, and vary with the publisher.
_LISTED = (*OPERATIVE, SectionType.RECITAL)
_LABELS_NAMED = 10


class State(StrEnum):
    ALIGNED = "aligned"
    DIFFERS = "differs"
    ONLY_OURS = "only_ours"
    ONLY_THEIRS = "only_theirs"


@dataclass(frozen=True)
class Entry:
    ours: Chunk | None
    theirs: Chunk | None
    pair: Pair | None

    @property
    def chunk(self) -> Chunk:
        either = self.ours or self.theirs
        assert either is not None
        return either

    @property
    def state(self) -> State:
        if self.pair:
            return State.DIFFERS if self.pair.differences else State.ALIGNED
        return State.ONLY_OURS if self.ours else State.ONLY_THEIRS

    @property
    def pinpoints(self) -> set[str]:
        return {unit["pinpoint"] for unit in self.ours.units} if self.ours else set()

    @property
    def aligned_pinpoints(self) -> set[str]:
        """Those of ours whose every line has a counterpart that agrees with it."""
        if self.pair is None:
            return set()
        units = self.pair.our_side.chunk.units
        return self.pinpoints - {
            units[n].pinpoint for link in self.pair.differences for n in link.ours
        }


def in_words(edition: Edition) -> list[str]:
    """A line on how it aligns with the current text in each other language."""
    lines = []
    others = edition.regulation.editions.filter(is_current=True).exclude(language=edition.language)
    for other in others:
        law = [e for e in entries_of(between(edition, other)) if e.chunk.section_type in OPERATIVE]
        apart = [entry.chunk.label for entry in law if entry.state is not State.ALIGNED]
        named = ", ".join(apart[:_LABELS_NAMED] + ["…"] * (len(apart) > _LABELS_NAMED))
        lines.append(
            f"Aligned with the {other.language_name} text: {len(law) - len(apart)} of {len(law)} "
            "provisions." + (f" These differ, or are in one text only: {named}" if apart else "")
        )
    return lines


def entries_of(alignment: Alignment) -> list[Entry]:
    """In our order, with what only they have where they have it."""
    ours, theirs = alignment.our_chunks, alignment.their_chunks
    added_after: dict[int | None, list[int]] = {}
    last = None
    for provision in theirs:
        if provision in ours:
            last = provision
        else:
            added_after.setdefault(last, []).append(provision)
    order = [*added_after.get(None, [])]
    for provision in ours:
        order += [provision, *added_after.get(provision, [])]
    entries = (Entry(ours.get(pk), theirs.get(pk), alignment.pairs.get(pk)) for pk in order)
    return [entry for entry in entries if entry.chunk.section_type in _LISTED]
