"""The geometry of bars, in percentages, so that a chart fits any width without a script."""

from collections.abc import Iterable
from typing import NamedTuple


class Segment(NamedTuple):
    tone: str
    start: str
    length: str


def percent(share: float) -> str:
    return f"{100 * share:.2f}%"


def stacked(parts: Iterable[tuple[str, float]], whole: float) -> list[Segment]:
    """From (tone, size) pairs, on a scale whose end is `whole`."""
    segments, start = [], 0.0
    for tone, size in parts:
        if size > 0:
            segments.append(Segment(tone, percent(start / whole), percent(size / whole)))
            start += size
    return segments
