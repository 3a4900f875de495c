"""Finds which provision of one text is which of another, and so what has changed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import Indel

from regulations.chunks import ParsedChunk, SectionType
from regulations.comparison import preambles
from regulations.comparison.pairs import Pair
from regulations.comparison.text import Text

OPERATIVE = (SectionType.ARTICLE, SectionType.SECTION, SectionType.ANNEX)
# The share of words in common at which a provision under another number is the same one, amended.
ALIKE = 0.6
# "[Reserved]" under two numbers is no move.
_MIN_WORDS_OF_A_MOVE = 4
# Past this many comparisons, amended provisions are told by their numbers and headings alone.
_MAX_COMPARISONS = 250_000


@dataclass(frozen=True)
class Comparison:
    # Every provision of either text, in the new order, with removed ones where they were.
    pairs: list[Pair]
    # Kinds of front and back matter that one of the texts leaves out, as consolidated texts do.
    left_out: frozenset[SectionType]
    # Neither text opens as an act does, so rules may stand above the first heading.
    is_manual: bool = False

    @cached_property
    def by_old_label(self) -> dict[str, Pair]:
        return {pair.old.chunk.label: pair for pair in self.pairs if pair.old}

    @cached_property
    def changed(self) -> list[Pair]:
        """Titles, citations and closing formulas are not law, and vary with the publisher."""
        listed = {*OPERATIVE, SectionType.RECITAL} - self.left_out
        return [
            pair
            for pair in self.pairs
            if (pair.chunk.section_type in listed and pair.kind != "unchanged")
            or (self.is_manual and _changes_a_rule(pair))
        ]

    def labels(self, kind: str) -> list[str]:
        return [pair.chunk.label for pair in self.changed if pair.kind == kind]

    def to_json(self) -> dict[str, Any]:
        moved = [
            {"from": pair.old.chunk.label, "to": pair.chunk.label}
            for pair in self.changed
            if pair.old and pair.is_moved
        ]
        lists = {kind: self.labels(kind) for kind in ("added", "amended", "removed")}
        return {**lists, "moved": moved}


def compare(old_chunks: Sequence[ParsedChunk], new_chunks: Sequence[ParsedChunk]) -> Comparison:
    old, new = [Text(chunk) for chunk in old_chunks], [Text(chunk) for chunk in new_chunks]
    became = _match(old, new)
    was = {after: before for before, after in became.items()}
    removed_after: dict[Text | None, list[Pair]] = defaultdict(list)
    last = None
    for text in old:
        last = became.get(text, last)
        if text not in became:
            removed_after[last].append(Pair(text, None))
    pairs = removed_after[None]
    for text in new:
        pairs += [Pair(was.get(text), text), *removed_after[text]]
    kinds = [{chunk.section_type for chunk in chunks} for chunks in (old_chunks, new_chunks)]
    is_manual = not preambles.are_formulas([*old_chunks, *new_chunks])
    law = {*OPERATIVE, SectionType.PREAMBLE} if is_manual else set(OPERATIVE)
    return Comparison(pairs, frozenset((kinds[0] ^ kinds[1]) - law), is_manual)


def _changes_a_rule(pair: Pair) -> bool:
    old, new = (preambles.rule_lines(t.chunk) if t else set() for t in (pair.old, pair.new))
    return bool(old or new) and any(
        old.intersection(link.old) or new.intersection(link.new) for link in pair.rewordings
    )


def likeness(old: Text, new: Text) -> float:
    return Indel.normalized_similarity(old.keys, new.keys)


def _match(old: list[Text], new: list[Text]) -> dict[Text, Text]:
    """Words come before numbers, so chains, swaps and a number used again all come out right."""
    became: dict[Text, Text] = {}

    def free() -> tuple[list[Text], list[Text]]:
        taken = set(became.values())
        return [text for text in old if text not in became], [t for t in new if t not in taken]

    def match_by(key: Callable[[Text], Hashable]) -> None:
        before, after = free()
        waiting = defaultdict(list)
        for text in reversed(before):
            waiting[key(text)].append(text)
        for text in after:
            if (wanted := key(text)) and waiting[wanted]:
                became[waiting[wanted].pop()] = text

    match_by(lambda text: (text.chunk.label, text.chunk.heading, text.chunk.content))
    match_by(lambda text: (text.chunk.label, text.heading, text.said))
    match_by(lambda text: _can_move(text) and (_family(text), text.heading, text.said))
    match_by(lambda text: text.said and (text.chunk.label, text.said))
    taken: set[Text] = set()
    for _, before, after in sorted(_alike(*free()), key=lambda found: -found[0]):
        if before not in became and after not in taken:
            became[before] = after
            taken.add(after)
    match_by(lambda text: (text.chunk.label, text.heading))
    if any(before.chunk.label != after.chunk.label for before, after in became.items()):
        # In a renumbered text, a heading says more than a number.
        match_by(lambda text: text.heading and _can_move(text) and (_family(text), text.heading))
    match_by(lambda text: text.chunk.label)
    return became


def _alike(old: list[Text], new: list[Text]) -> Iterator[tuple[float, Text, Text]]:
    if len(old) * len(new) > _MAX_COMPARISONS:
        return
    choices = [text.keys for text in new]
    by_label = {text.chunk.label: text for text in new}
    for before in filter(_can_move, old):
        in_place = by_label.get(before.chunk.label)
        if in_place and before.heading and before.heading == in_place.heading:
            # Its number and its heading both stand, however much was rewritten.
            yield likeness(before, in_place) + 1 - ALIKE, before, in_place
        found = process.extract(
            before.keys, choices, scorer=Indel.normalized_similarity, score_cutoff=ALIKE
        )
        for _, score, index in found:
            after = new[index]
            if _family(before) == _family(after):
                in_common = (after is in_place) + (before.heading == after.heading)
                yield score + in_common / 10, before, after


def _can_move(text: Text) -> bool:
    return len(text.keys) >= _MIN_WORDS_OF_A_MOVE


def _family(text: Text) -> str:
    kind = text.chunk.section_type
    return "operative" if kind in OPERATIVE else kind
