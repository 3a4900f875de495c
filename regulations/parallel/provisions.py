"""Finds which provision of one text is which of another, in a different language."""

from collections import Counter
from collections.abc import Sequence

from regulations.chunks import ParsedChunk, SectionType
from regulations.parallel import sequences

_BODY = (SectionType.ARTICLE, SectionType.SECTION)


def match(ours: Sequence[ParsedChunk], theirs: Sequence[ParsedChunk]) -> dict[str, str]:
    """Their label for each of ours: the same, or one with its number, or a section in its place."""
    known = {chunk.label for chunk in theirs}
    found = {chunk.label: chunk.label for chunk in ours if chunk.label in known}
    left, right = ([c for c in side if c.label not in found] for side in (ours, theirs))
    # "Section 5" and "§ 5"; "Schedule 1" and "Annex 1".
    numbered = _by_number(right)
    found |= {label: numbered[key] for key, label in _by_number(left).items() if key in numbered}
    left, right = ([c for c in side if _is_unnumbered_section(c)] for side in (left, right))
    if left and right:
        found |= {left[i].label: right[j].label for i, j in _in_place(left, right)}
    return found


def _by_number(chunks: Sequence[ParsedChunk]) -> dict[tuple[str, str], str]:
    keys = [
        (("body" if chunk.section_type in _BODY else chunk.section_type, chunk.number), chunk.label)
        for chunk in chunks
        if chunk.number
    ]
    counts = Counter(key for key, _ in keys)
    return {key: label for key, label in keys if counts[key] == 1}


def _is_unnumbered_section(chunk: ParsedChunk) -> bool:
    return chunk.section_type is SectionType.SECTION and not chunk.number


def _in_place(ours: list[ParsedChunk], theirs: list[ParsedChunk]) -> list[tuple[int, int]]:
    if len(ours) == len(theirs):
        return [(place, place) for place in range(len(ours))]
    left, right = [chunk.content for chunk in ours], [chunk.content for chunk in theirs]
    pairs = sequences.pair_in_order(left, right, 1, sequences.ONE_TO_ONE) or []
    return [(a[0], b[0]) for a, b in pairs if a and b]
