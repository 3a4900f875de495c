"""Two editions of a regulation in different languages, aligned by provision and by pinpoint."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from statistics import median
from uuid import UUID

from regulations import editions, passages
from regulations.comparison.provisions import OPERATIVE
from regulations.models import Chunk, Edition
from regulations.parallel import figures, sorted_terms
from regulations.parallel.lines import Difference, Link, Parallel, Side

_WHY = {
    Difference.MISSING: "only one of them has {place}, or all of it",
    Difference.FIGURES: "{place} has other figures",
    Difference.LENGTH: "{place} says much more in one of them",
    Difference.AMENDED: "{place} has been amended in only one of them",
}


class Pair:
    """One provision in both languages."""

    def __init__(self, alignment: "Alignment", ours: Chunk, theirs: Chunk) -> None:
        self._alignment, self.ours, self.theirs = alignment, ours, theirs
        self.our_side = Side(ours.parsed(), alignment.ours.language)
        self.their_side = Side(theirs.parsed(), alignment.theirs.language)

    @cached_property
    def links_by_look(self) -> list[Link]:
        """By the two texts alone, whatever is known of their history."""
        return Parallel(self.our_side, self.their_side, self._alignment.ratio).links

    @cached_property
    def links(self) -> list[Link]:
        sides = zip(self._alignment.amended, (self.ours, self.theirs), strict=True)
        ours, theirs = (lines.get(chunk.label, set()) for lines, chunk in sides)
        return [
            replace(link, difference=link.difference or Difference.AMENDED)
            if ours.intersection(link.ours) or theirs.intersection(link.theirs)
            else link
            for link in self.links_by_look
        ]

    @property
    def differences(self) -> list[Link]:
        return [link for link in self.links if link.difference]

    def pinpoint_of(self, link: Link) -> str:
        side, lines = (self.our_side, link.ours) if link.ours else (self.their_side, link.theirs)
        return side.chunk.pinpoint(
            side.chunk.units[lines[0]].start, side.chunk.units[lines[-1]].end
        )

    def their_lines(self, start: int, end: int) -> list[int]:
        """Those that stand for a span of ours, whether or not they agree with it."""
        own = self._lines_between(start, end)
        return sorted(n for link in self.links if own.intersection(link.ours) for n in link.theirs)

    def differences_around(self, start: int, end: int) -> list[Link]:
        """In the span, in its lead-ins, and anywhere in the numbered paragraphs that hold it."""
        own = self._lines_between(start, end)
        ours = _around(self.our_side, own)
        theirs = _around(self.their_side, self.their_lines(start, end))
        return [
            link
            for link in self.differences
            if ours.intersection(link.ours) or theirs.intersection(link.theirs)
        ]

    def cites_otherwise(self, link: Link) -> bool:
        sides = self.our_side.figures(link.ours), self.their_side.figures(link.theirs)
        return figures.cite_otherwise(*sides)

    def describe(self, link: Link) -> str:
        assert link.difference is not None
        names = self._alignment.ours.language_name, self._alignment.theirs.language_name
        why = _WHY[link.difference].format(place=self.pinpoint_of(link))
        return f"The {names[0]} and {names[1]} texts differ: {why}."

    def _lines_between(self, start: int, end: int) -> set[int]:
        units = self.our_side.chunk.units
        return {line for line, unit in enumerate(units) if unit.start < end and start < unit.end}


@dataclass(frozen=True)
class Term:
    """A defined term as each language has it."""

    ours: str
    theirs: str


class Alignment:
    def __init__(self, ours: Edition, theirs: Edition, history: tuple[UUID, ...] = ()) -> None:
        """`history` names the other editions in either language."""
        self.ours, self.theirs, self._history = ours, theirs, history
        self.our_chunks = {chunk.provision_id: chunk for chunk in ours.chunks.all()}
        self.their_chunks = {chunk.provision_id: chunk for chunk in theirs.chunks.all()}
        self.pairs = {
            provision: Pair(self, chunk, self.their_chunks[provision])
            for provision, chunk in self.our_chunks.items()
            if provision in self.their_chunks
        }

    def why_not(self, chunk: Chunk, start: int, end: int) -> str:
        pair = self.pairs.get(chunk.provision_id)
        if pair and (differences := pair.differences_around(start, end)):
            return pair.describe(differences[0])
        if pair and pair.their_lines(start, end):
            return ""
        return f"The {self.theirs.language_name} text has no {chunk.label}."

    @cached_property
    def ratio(self) -> float:
        """How much longer their language is than ours."""
        lengths = ((len(p.ours.content), len(p.theirs.content)) for p in self.pairs.values())
        ratios = [theirs / ours for ours, theirs in lengths if ours > 200]
        return min(max(median(ratios), 0.7), 1.4) if len(ratios) > 4 else 1.0

    @cached_property
    def terms(self) -> list[Term]:
        found = []
        for pair in self.pairs.values():
            if ours := sorted_terms.terms_in(pair.our_side.chunk):
                theirs = sorted_terms.terms_in(pair.their_side.chunk)
                for link in pair.links_by_look:
                    one = [ours[line] for line in link.ours if line in ours]
                    other = [theirs[line] for line in link.theirs if line in theirs]
                    if len(one) == len(other) == 1:
                        found.append(Term(one[0], other[0]))
        return list(dict.fromkeys(found))

    @cached_property
    def mismatches(self) -> int:
        """How many lines of the articles and annexes seem to differ."""
        alone = (self.our_chunks | self.their_chunks).items()
        chunks = [c for pk, c in alone if pk not in self.pairs and c.section_type in OPERATIVE]
        pairs = (pair for pair in self.pairs.values() if pair.ours.section_type in OPERATIVE)
        differing = sum(bool(link.difference) for pair in pairs for link in pair.links_by_look)
        return differing + sum(len(chunk.units) for chunk in chunks)

    @cached_property
    def amended(self) -> tuple[dict[str, set[int]], dict[str, set[int]]]:
        """For each side, by label: the lines that changed since the other side's date."""
        others = list(Edition.objects.filter(uid__in=self._history))
        return (
            _changed_lines(_contemporary(self.ours, self.theirs, others), self.ours),
            _changed_lines(_contemporary(self.theirs, self.ours, others), self.theirs),
        )


def between(ours: Edition, theirs: Edition) -> Alignment:
    others = Edition.objects.filter(
        regulation=ours.regulation_id, language__in=[ours.language, theirs.language], doubt=""
    ).exclude(pk__in=[ours.pk, theirs.pk])
    return _alignment(ours.uid, theirs.uid, tuple(others.values_list("uid", flat=True)))


def counterpart(
    chunk: Chunk, start: int, end: int, edition: Edition
) -> tuple[Chunk, int, int] | None:
    """The same pinpoint in another language's edition; None if it is not there, or differs."""
    if chunk.edition_id == edition.pk:
        return chunk, start, end
    if why_not(chunk, start, end, edition):
        return None
    pair = between(chunk.edition, edition).pairs[chunk.provision_id]
    lines, units = pair.their_lines(start, end), pair.their_side.chunk.units
    return pair.theirs, units[lines[0]].start, units[lines[-1]].end


def why_not(chunk: Chunk, start: int, end: int, edition: Edition) -> str:
    """Why the span has no counterpart in that edition. Empty if it has one."""
    if chunk.edition_id == edition.pk:
        return ""
    return between(chunk.edition, edition).why_not(chunk, start, end)


@lru_cache(maxsize=8)
def _alignment(ours: UUID, theirs: UUID, history: tuple[UUID, ...]) -> Alignment:
    """Chunks never change, so neither does this."""
    return Alignment(Edition.objects.get(uid=ours), Edition.objects.get(uid=theirs), history)


def _around(side: Side, lines: Iterable[int]) -> set[int]:
    own = set(lines)
    paragraphs = {side.paragraph_of(line) for line in own} - {()}
    near = {n for n in range(len(side.chunk.units)) if side.paragraph_of(n) in paragraphs}
    return own.union(near, *(passages.lead_ins(side.chunk.units, line) for line in own))


def _contemporary(own: Edition, foreign: Edition, others: list[Edition]) -> Edition:
    """Of the texts in `own`'s language, the one that is of `foreign`'s date."""
    rivals = [each for each in others if each.language == own.language]
    if not rivals:
        return own
    texts = sorted([own, *rivals], key=lambda each: each.pk)
    place = sum(each.language == foreign.language and each.pk < foreign.pk for each in others)
    # With nothing else to go by: the last that came before it, or the first for the first.
    earlier = sum(each.pk < foreign.pk for each in texts)
    by_arrival = texts[min(max(earlier - 1, place), texts.index(own))]

    def distance(text: Edition) -> tuple[int, ...]:
        days = abs((text.date - foreign.date).days) if text.date and foreign.date else 10**6
        return _mismatches(text.uid, foreign.uid), days, text != by_arrival, text != own

    return min(texts, key=distance)


@lru_cache(maxsize=256)
def _mismatches(one: UUID, other: UUID) -> int:
    return Alignment(Edition.objects.get(uid=one), Edition.objects.get(uid=other)).mismatches


def _changed_lines(old: Edition, new: Edition) -> dict[str, set[int]]:
    if old == new:
        return {}
    return {
        pair.chunk.label: {line for link in pair.rewordings for line in link.new}
        for pair in editions.comparison(old, new).changed
        if pair.new
    }
