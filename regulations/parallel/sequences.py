"""Pairs two runs of texts that keep their order, by their lengths and their figures."""

import math
import re
from collections.abc import Sequence

Moves = Sequence[tuple[int, int]]

ONE_TO_ONE: Moves = ((1, 1), (1, 0), (0, 1))
# One language may make two or three paragraphs of another's one.
WITH_SPLITS: Moves = (*ONE_TO_ONE, (1, 2), (2, 1), (1, 3), (3, 1))
_MAX_CELLS = 40_000
_COST_OF_A_GAP, _COST_OF_A_SPLIT = 4.0, 1.5
# Of a translation's length, for each character of the text.
_VARIANCE = 6.8


def pair_in_order(
    ours: Sequence[str], theirs: Sequence[str], ratio: float, moves: Moves
) -> list[tuple[range, range]] | None:
    """None if there are too many. `ratio` is how much longer their language is than ours."""
    if len(ours) * len(theirs) > _MAX_CELLS:
        return None
    left, right = [_measured(text, ratio) for text in ours], [_measured(t, 1) for t in theirs]
    best: dict[tuple[int, int], tuple[float, int, int]] = {(0, 0): (0, 0, 0)}
    for i in range(len(ours) + 1):
        for j in range(i == 0, len(theirs) + 1):
            best[i, j] = min(
                (best[i - a, j - b][0] + _cost(left[i - a : i], right[j - b : j]), a, b)
                for a, b in moves
                if a <= i and b <= j
            )
    pairs, i, j = [], len(ours), len(theirs)
    while i or j:
        _, a, b = best[i, j]
        pairs.append((range(i - a, i), range(j - b, j)))
        i, j = i - a, j - b
    return pairs[::-1]


def surprise(ours: float, theirs: float) -> float:
    """By how many standard deviations two lengths differ, if one text translates the other."""
    return abs(ours - theirs) / math.sqrt(_VARIANCE * max(1, (ours + theirs) / 2))


def _measured(text: str, ratio: float) -> tuple[float, set[str]]:
    return len(text) * ratio, set(re.findall(r"\d+", text))


def _cost(
    ours: Sequence[tuple[float, set[str]]], theirs: Sequence[tuple[float, set[str]]]
) -> float:
    if not (ours and theirs):
        return _COST_OF_A_GAP
    lengths = (sum(length for length, _ in side) for side in (ours, theirs))
    one, other = ({each for _, found in side for each in found} for side in (ours, theirs))
    unshared = len(one ^ other) / max(1, len(one | other))
    splits = len(ours) + len(theirs) - 2
    return surprise(*lengths) ** 2 / 2 + unshared + _COST_OF_A_SPLIT * splits
