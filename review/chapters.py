"""The divisions of a regulation that can be one reviewer's topic."""

from collections import defaultdict
from dataclasses import dataclass

from regulations.models import Edition

# A chapter and its sections. Anything finer is a handful of provisions.
_DEPTH = 2


@dataclass(frozen=True)
class Chapter:
    headings: tuple[str, ...]
    provisions: frozenset[int]

    @property
    def name(self) -> str:
        return " › ".join(self.headings)


def chapters_of(edition: Edition) -> list[Chapter]:
    """In the law's order, each before its sections."""
    members = defaultdict(set)
    for provision, path in edition.chunks.values_list("provision", "hierarchy_path"):
        headings = tuple(path[1:-1])
        for depth in range(1, min(len(headings), _DEPTH) + 1):
            members[headings[:depth]].add(provision)
    return [Chapter(headings, frozenset(ids)) for headings, ids in members.items()]
