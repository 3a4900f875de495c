"""Tells which typed words narrow down which, as "night" does "nurses" in "night nurses"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from regulations.relevance.query import Concept, Query

_HEAD_FIRST = frozenset({"fr", "es", "it", "pt"})
_OF = re.compile(r"\s+(?:of(?: the)?|von|van|de[rs]?|de l[a’']|du|del|di|d[’'])\s*", re.IGNORECASE)
_JOINED = re.compile(r"[ -]+")


def heads(query: Query) -> Iterator[tuple[Concept, list[Concept]]]:
    """The head of each noun phrase, with its modifiers."""
    for first, *after_of in _noun_phrases(query):
        if own := [each for each in first if not each.is_filler]:
            head = own.pop(0 if query.language in _HEAD_FIRST else -1)
            others = [each for run in after_of for each in run if not each.is_filler]
            others += filter(None, [head.first_part])
            if own or others:
                yield head, own + others


def qualifying_a_name(query: Query) -> Iterator[Concept]:
    """Such as "light" in "light unmanned aircraft": words that say little apart from the name."""
    for runs in _noun_phrases(query):
        for run in runs:
            for one, other in pairwise(run[:: -1 if query.language in _HEAD_FIRST else 1]):
                if len(other.places) > 1 and not one.ideas:
                    yield one


def _noun_phrases(query: Query) -> list[list[list[Concept]]]:
    """Each as its runs of words, between which stands an "of"."""
    terms = _terms(query.concepts)
    phrases = [[[term]] for term in terms[:1]]
    for before, term in pairwise(terms):
        gap = query.text_between(before.places[-1], term.places[0])
        if _JOINED.fullmatch(gap):
            phrases[-1][-1].append(term)
        elif _OF.fullmatch(gap):
            phrases[-1].append([term])
        else:
            phrases.append([[term]])
    return phrases


def _terms(concepts: Sequence[Concept]) -> list[Concept]:
    """In the order typed. A name of several words is one term."""
    terms: list[Concept] = []
    for each in sorted(concepts, key=lambda each: (each.places.start, -len(each.places))):
        is_new = not terms or each.places.start >= terms[-1].places.stop
        if is_new and (each.ideas or len(each.places) == 1):
            terms.append(each)
    return terms
