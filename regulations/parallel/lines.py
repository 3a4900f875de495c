"""Which lines of a provision in one language are which in another, and whether they agree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from regulations import numbering
from regulations.chunks import ParsedChunk
from regulations.parallel import figures, sequences, sorted_terms
from regulations.parallel.places import Place, steps_of, tree_of

# Beyond this many standard deviations, one text says more than the other.
_MAX_SURPRISE = 4.0


class Difference(StrEnum):
    MISSING = "missing"
    FIGURES = "figures"
    LENGTH = "length"
    # Known from two texts in one language, of which the other language has only one.
    AMENDED = "amended"


@dataclass(frozen=True)
class Side:
    chunk: ParsedChunk
    language: str

    def text(self, lines: Iterable[int]) -> str:
        units = (self.chunk.units[line] for line in lines)
        return "\n".join(self.chunk.content[unit.start : unit.end] for unit in units)

    def figures(self, lines: Iterable[int]) -> figures.Figures:
        texts = (self.text([line]) for line in lines)
        bodies = (text.removeprefix(numbering.leading_label(text)) for text in texts)
        return figures.figures_in("\n".join(bodies), self.language)

    def paragraph_of(self, line: int) -> tuple[str, ...]:
        """Empty for a line outside any numbered paragraph. An annex's part is none."""
        steps = steps_of(self.chunk, line)
        return tuple(steps[: 1 + "".join(steps[:1]).startswith("part ")])


@dataclass(frozen=True)
class Link:
    """Lines that stand for each other. One side is empty if the other text lacks them."""

    ours: tuple[int, ...]
    theirs: tuple[int, ...]
    difference: Difference | None = None


class Parallel:
    def __init__(self, ours: Side, theirs: Side, ratio: float = 1.0) -> None:
        """`ratio` is how much longer their language is than ours."""
        self.ours, self.theirs, self._ratio = ours, theirs, ratio

    @cached_property
    def links(self) -> list[Link]:
        """In our order, with what only they have where they have it."""
        sides = self.ours, self.theirs
        entries = sorted_terms.entries_of(self.ours.chunk, self.theirs.chunk)
        trees = []
        for side, own in zip(sides, entries, strict=True):
            rest = set(range(len(side.chunk.units))).difference(*own)
            trees.append(tree_of(side.chunk, sorted(rest), side.language))
        found = [*self._places(*trees), *self._definitions(*entries)]
        return _in_order([self._judged(link, found) for link in found])

    def _places(self, ours: Place, theirs: Place) -> Iterator[Link]:
        if bool(ours.points) != bool(theirs.points):
            # One text runs its points into a sentence, or numbers what the other does not.
            yield from self._lines(ours.all_lines(), theirs.all_lines())
            return
        yield from self._lines(ours.lines, theirs.lines)
        points = theirs.points
        # One numbers what the other letters: (i) and "aa)". A part of an annex is neither.
        is_a_list = not any(name.startswith("part ") for name in ours.points | points)
        if is_a_list and len(ours.points) == len(points) and not ours.points.keys() & points.keys():
            points = dict(zip(ours.points, points.values(), strict=True))
        for name in ours.points | points:
            yield from self._places(ours.points.get(name, Place()), points.get(name, Place()))

    def _lines(self, ours: Sequence[int], theirs: Sequence[int]) -> Iterator[Link]:
        if not (ours and theirs):
            yield from (Link((line,), ()) for line in ours)
            yield from (Link((), (line,)) for line in theirs)
        elif len(ours) == len(theirs):
            yield from (Link((a,), (b,)) for a, b in zip(ours, theirs, strict=True))
        else:
            left, right = (
                [self.ours.text([n]) for n in ours],
                [self.theirs.text([n]) for n in theirs],
            )
            lengths = sum(map(len, left)) * self._ratio, sum(map(len, right))
            is_one_sentence = 1 in (len(ours), len(theirs)) and sequences.surprise(*lengths) < 2
            pairs = sequences.pair_in_order(left, right, self._ratio, sequences.WITH_SPLITS)
            if is_one_sentence or pairs is None:
                pairs = [(range(len(ours)), range(len(theirs)))]
            for a, b in pairs:
                yield Link(tuple(ours[a.start : a.stop]), tuple(theirs[b.start : b.stop]))

    def _definitions(
        self, ours: list[sorted_terms.Entry], theirs: list[sorted_terms.Entry]
    ) -> Iterator[Link]:
        texts = list(map(self.ours.text, ours)), list(map(self.theirs.text, theirs))
        paired = sorted_terms.pair(*texts, self._ratio)
        yield from (Link(ours[i], theirs[j]) for i, j in paired.items())
        left = [entry for i, entry in enumerate(ours) if i not in paired]
        right = [entry for j, entry in enumerate(theirs) if j not in paired.values()]
        if left or right:
            difference = None if len(left) == len(right) else Difference.MISSING
            yield Link(sum(left, ()), sum(right, ()), difference)

    def _judged(self, link: Link, links: list[Link]) -> Link:
        if link.difference or not (found := self._difference([link])):
            return link
        if found is not Difference.MISSING and link.ours:
            # A language may move words between a lead-in and its points.
            paragraph = self.ours.paragraph_of(link.ours[0])
            around = [
                each
                for each in links
                if each.ours and self.ours.paragraph_of(each.ours[0]) == paragraph
            ]
            if not self._is_also_in(around, link, found):
                return link
        return replace(link, difference=found)

    def _difference(self, links: list[Link]) -> Difference | None:
        ours, theirs = _both_sides(links)
        if not (ours and theirs):
            return Difference.MISSING
        if figures.conflict(self.ours.figures(ours), self.theirs.figures(theirs)):
            return Difference.FIGURES
        is_far_off = sequences.surprise(*self._lengths(links)) > _MAX_SURPRISE
        return Difference.LENGTH if is_far_off else None

    def _is_also_in(self, around: list[Link], link: Link, difference: Difference) -> bool:
        if difference is Difference.LENGTH:
            own, whole = (a - b for a, b in map(self._lengths, ([link], around)))
            return whole / own > 0.5
        own_figures = self.ours.figures(link.ours), self.theirs.figures(link.theirs)
        if all(figures.conflict(*own_figures) or ()):
            # Each has a figure in the place of the other's.
            return True
        ours, theirs = _both_sides(around)
        return bool(figures.conflict(self.ours.figures(ours), self.theirs.figures(theirs)))

    def _lengths(self, links: list[Link]) -> tuple[float, float]:
        ours, theirs = _both_sides(links)
        return len(self.ours.text(ours)) * self._ratio, len(self.theirs.text(theirs))


def _both_sides(links: list[Link]) -> tuple[list[int], list[int]]:
    return [n for link in links for n in link.ours], [n for link in links for n in link.theirs]


def _in_order(links: list[Link]) -> list[Link]:
    ordered = sorted((link for link in links if link.ours), key=lambda link: link.ours)
    for link in sorted((link for link in links if not link.ours), key=lambda link: link.theirs):
        before = (at for at, each in enumerate(ordered, 1) if link.theirs[0] - 1 in each.theirs)
        ordered.insert(next(before, 0), link)
    return ordered
