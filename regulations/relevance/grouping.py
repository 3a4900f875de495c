"""Gathers ranked provisions into subjects, along the law's own chapters."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from regulations.chunks import SectionType
from regulations.references import references_in
from regulations.relevance.index import heading_of, title_of
from regulations.relevance.ranking import Ranked

_HEADINGS_IN_A_TITLE = 3
_TITLE_CHARS = 140

Group = list[Ranked]


def subjects(chosen: Sequence[Ranked], most: int) -> list[tuple[str, Group]]:
    """At most that many, each with a title. `chosen` is in the law's order."""
    groups = _with_their_annexes(chosen)
    while len(groups) > most:
        at = max(range(len(groups) - 1), key=lambda at: _kinship(groups[at], groups[at + 1]))
        groups[at : at + 2] = [groups[at] + groups[at + 1]]
    divisions = [_shared_divisions(group) for group in groups]
    uses = Counter(divisions)
    return [
        (_title(group, path, is_all_of_it=uses[path] == 1), group)
        for group, path in zip(groups, divisions, strict=True)
    ]


def _with_their_annexes(chosen: Sequence[Ranked]) -> list[Group]:
    groups = [[each] for each in chosen if not _is_annex(each)]
    cited = [{each.label for each in references_in(group[0].chunk.content)} for group in groups]
    for annex in filter(_is_annex, chosen):
        citing = [
            g for g, labels in zip(groups, cited, strict=False) if annex.chunk.label in labels
        ]
        if citing:
            max(citing, key=partial(_claim, annex)).append(annex)
        else:
            groups.append([annex])
    return groups


def _claim(annex: Ranked, group: Group) -> tuple[int, float]:
    return len(_words(annex.chunk.heading) & _words(group[0].chunk.heading)), group[0].score


def _words(title: str) -> set[str]:
    return set(re.findall(r"\w{4,}", title.casefold()))


def _kinship(one: Group, other: Group) -> tuple[int, float]:
    """Neighbours in one section join first, and of those the least relevant."""
    return len(_shared_divisions(one + other)), -sum(each.score for each in one + other)


def _shared_divisions(group: Group) -> tuple[str, ...]:
    paths = [each.chunk.hierarchy_path[1:-1] for each in group if not _is_annex(each)]
    shared = takewhile(lambda level: len(set(level)) == 1, zip(*paths, strict=False))
    return tuple(level[0] for level in shared)


def _title(group: Group, divisions: tuple[str, ...], *, is_all_of_it: bool) -> str:
    leading = [each for each in group if not _is_annex(each)] or group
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


def _is_annex(ranked: Ranked) -> bool:
    return ranked.chunk.section_type is SectionType.ANNEX
