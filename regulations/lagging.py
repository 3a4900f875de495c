"""Finds words that have been amended in another language's text, and not yet in their own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from regulations import editions, passages
from regulations.alignment import Alignment
from regulations.comparison import spans
from regulations.comparison.pairs import Passages
from regulations.comparison.spans import Span
from regulations.models import Chunk, Edition

Changes = tuple[Passages, ...]


@dataclass(frozen=True)
class Lag:
    # The language of the text that is ahead, and what changed there.
    language: str
    changes: Changes
    # The texts no longer look alike. Otherwise it may be a correction of one language's wording.
    is_plain: bool


class Lags:
    """For any number of places. Each text is read once."""

    def __init__(self) -> None:
        self._texts = cache(lambda law: list(Edition.objects.filter(regulation=law, doubt="")))
        self._chunks = cache(lambda text: {each.provision_id: each for each in text.chunks.all()})
        self._aligned, self._compared = cache(Alignment), cache(editions.comparison)

    def current_beside(self, edition: Edition) -> list[Edition]:
        """The current texts in the other languages."""
        texts = self._texts(edition.regulation_id)
        return [each for each in texts if each.is_current and each.language != edition.language]

    def behind(self, chunk: Chunk, places: Sequence[Span], theirs: Edition) -> Lag | None:
        ours, amended = chunk.edition, []
        for earlier in self._before(theirs, chunk):
            lines, was_alike = self._counterpart(chunk, places, earlier)
            old = self._chunks(earlier)[chunk.provision_id]
            if lines and (changes := self._changes(old, lines, theirs)):
                amended.append((earlier, changes, was_alike))
        if not (from_ours := [each for each in amended if each[2]]):
            return None
        earlier, changes, _ = from_ours[0]
        if not self._counterpart(chunk, places, theirs)[1]:
            return Lag(theirs.language, changes, is_plain=True)
        own = {self._changes(chunk, places, each) for each in self._before(ours, chunk)} - {()}
        is_amended_too = len(own) >= len({each[1] for each in amended})
        if is_amended_too or self._has_caught_up(earlier, theirs, ours):
            return None
        return Lag(theirs.language, changes, is_plain=False)

    def _before(self, edition: Edition, chunk: Chunk) -> Iterator[Edition]:
        """The older texts in its language in which the provision reads otherwise, latest first."""
        for other in sorted(self._texts(edition.regulation_id), key=lambda each: -each.pk):
            if other.language == edition.language and _is_older(other, edition):
                old, new = (self._chunks(e).get(chunk.provision_id) for e in (other, edition))
                if old and (new is None or new.content != old.content):
                    yield other

    def _counterpart(
        self, chunk: Chunk, places: Sequence[Span], theirs: Edition
    ) -> tuple[list[Span], bool]:
        """Their lines for those places, and whether the two look alike there."""
        if (pair := self._aligned(chunk.edition, theirs).pairs.get(chunk.provision_id)) is None:
            return [], False
        ours, units = pair.our_side.chunk.units, pair.their_side.chunk.units
        own = {n for n, u in enumerate(ours) for a, b in places if u.start < b and a < u.end}
        near = own.union(*(passages.lead_ins(ours, line) for line in own))
        lines = [units[n] for place in places for n in pair.their_lines(*place)]
        differs = any(near.intersection(link.ours) for link in pair.differences)
        return [(unit.start, unit.end) for unit in lines], not differs

    def _changes(self, chunk: Chunk, places: Sequence[Span], other: Edition) -> Changes:
        comparison = self._compared(chunk.edition, other)
        pair = comparison.by_old_label[chunk.label]
        if pair.new is None and pair.chunk.section_type in comparison.left_out:
            return ()
        return tuple(map(pair.passages, spans.changes_under(pair, list(places))))

    def _has_caught_up(self, earlier: Edition, theirs: Edition, ours: Edition) -> bool:
        """Whether the amendment only brought their text to the date of ours."""
        if earlier.date and theirs.date and ours.date and earlier.date < theirs.date:
            return theirs.date <= ours.date
        return self._aligned(ours, theirs).mismatches < self._aligned(ours, earlier).mismatches


def _is_older(one: Edition, other: Edition) -> bool:
    if one.date and other.date and one.date != other.date:
        return one.date < other.date
    return one.pk < other.pk
