"""Gathers ranked provisions into subjects, along the law's own chapters."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from regulations.chunks import SectionType
from regulations.references import references_in
from regulations.relevance.index import Index, heading_of, title_of
from regulations.relevance.ranking import Ranked

_HEADINGS_IN_A_TITLE = 3
_TITLE_CHARS = 140


@dataclass(frozen=True)
class _Member:
    ranked: Ranked
    # For an annex, those of the article that it belongs to.
    divisions: tuple[str, ...]
    # An annex that is with that article needs no mention in a title.
    is_attached: bool = False


_Group = list[_Member]


def subjects(chosen: Sequence[Ranked], index: Index, most: int) -> list[tuple[str, list[Ranked]]]:
    """At most that many, each with a title, in the law's order."""
    groups = _with_their_annexes(chosen, index)
    while len(groups) > most:
        at = max(range(len(groups) - 1), key=lambda at: _kinship(groups[at], groups[at + 1]))
        groups[at : at + 2] = [groups[at] + groups[at + 1]]
    divisions = [_shared_divisions(group) for group in groups]
    uses = Counter(divisions)
    return [
        (_title(group, path, is_all_of_it=uses[path] == 1), [each.ranked for each in group])
        for group, path in zip(groups, divisions, strict=True)
    ]


def _with_their_annexes(chosen: Sequence[Ranked], index: Index) -> list[_Group]:
    """An annex goes with its own article, or else stands where that article would."""
    places = {entry.chunk.label: place for place, entry in enumerate(index.entries)}
    groups: dict[tuple[int, int], _Group] = {}
    for each in sorted(chosen, key=lambda each: _is_annex(index, places[each.chunk.label])):
        place = places[each.chunk.label]
        home = _home(index, place) if _is_annex(index, place) else place
        divisions = index.entries[home].chunk.hierarchy_path[1:-1]
        if (home, home) in groups:
            groups[home, home].append(_Member(each, divisions, is_attached=True))
        else:
            groups[home, place] = [_Member(each, divisions)]
    return [groups[key] for key in sorted(groups)]


def _home(index: Index, annex: int) -> int:
    """Of all the articles that cite an annex, the one that it was written for."""
    own = index.entries[annex]
    named = {each.label for each in references_in(own.chunk.heading)}

    def claim(place: int) -> tuple[bool, bool, float, int, int]:
        entry = index.entries[place]
        shared = set(own.heading.split()) & {*entry.heading.split(), *entry.divisions.split()}
        likeness = sum(index.rarity(index.vocabulary[word]) for word in sorted(shared))
        annexes = sum(_is_annex(index, other) for other in index.cites[place])
        is_a_rule = not (entry.is_frame or entry.housekeeping)
        return entry.chunk.label in named, is_a_rule, likeness, -annexes, -place

    articles = (place for place in index.cited_by[annex] if not _is_annex(index, place))
    return max(articles, key=claim, default=annex)


def _words(title: str) -> set[str]:
    return set(re.findall(r"\w{4,}", title.casefold()))


def _kinship(one: _Group, other: _Group) -> tuple[int, float]:
    """Neighbours in one section join first, and of those the least relevant."""
    return len(_shared_divisions(one + other)), -sum(each.ranked.score for each in one + other)


def _shared_divisions(group: _Group) -> tuple[str, ...]:
    paths = [each.divisions for each in group]
    shared = takewhile(lambda level: len(set(level)) == 1, zip(*paths, strict=False))
    return tuple(level[0] for level in shared)


def _title(group: _Group, divisions: tuple[str, ...], *, is_all_of_it: bool) -> str:
    leading = [each.ranked for each in group if not each.is_attached]
    division = _in_sentence_case(title_of(divisions[-1])) if divisions else ""
    if division and is_all_of_it and len(leading) > 2:
        return division
    best = sorted(leading, key=lambda each: -each.score)[:_HEADINGS_IN_A_TITLE]
    headings = [heading_of(each.chunk).rstrip(".") or each.chunk.label for each in best]
    while len(headings) > 1 and len("; ".join(headings)) > _TITLE_CHARS:
        headings.pop()
    title = "; ".join(map(_in_sentence_case, dict.fromkeys(headings)))
    # "Applicability" alone does not say of what.
    is_vague = len(title.split()) <= 2 and _words(title).isdisjoint(_words(division))
    return f"{division}: {title}" if division and is_vague else title


def _in_sentence_case(title: str) -> str:
    return title.capitalize() if title.isupper() else title


def _is_annex(index: Index, place: int) -> bool:
    return index.entries[place].chunk.section_type is SectionType.ANNEX
