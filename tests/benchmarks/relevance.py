"""Measures the ranking by search: python -m tests.benchmarks.relevance [tuning|held_back] [-v]

The figure is the share of a case's expected provisions among the first ten, averaged over cases.
"""

import sys
import tomllib
from functools import cache
from pathlib import Path
from statistics import fmean
from unittest import mock

from regulations.relevance import glossary
from regulations.relevance.index import Index
from regulations.relevance.ranking import rank
from regulations.search import PassageSearch
from tests.support.real_acts import read

LABELS = tomllib.loads(Path(__file__).with_name("audiences.toml").read_text("utf-8"))
FIRST = 10


@cache
def index_of(act):
    document = read(LABELS["acts"][act])
    return Index(document.chunks, document.language)


def by_words(act, audience):
    return [each.chunk for each in rank(index_of(act), audience).ranked]


def without_glossary(act, audience):
    with mock.patch.object(glossary, "by_name", lambda language: {}):
        return by_words(act, audience)


def plain_search(act, audience):
    """The baseline: the BM25 that links imported questions, asked again and again."""
    search, found = PassageSearch(read(LABELS["acts"][act]).chunks), {}
    left, words = list(search._operative), set(sys.modules[search.__module__]._words(audience))
    while left and len(found) < FIRST:
        left.remove(best := search._best(left, words))
        chunk = search._passages[best].chunk
        found[chunk.label] = chunk
    return list(found.values())


def measure(method, cases, is_verbose):
    shares, tops = [], []
    for act, audience, numbers in cases:
        expected = set(numbers.split())
        first = [chunk.number for chunk in method(act, audience)[:FIRST]]
        shares.append(len(expected & set(first)) / min(FIRST, len(expected)))
        tops.append(bool(expected & set(first[:3])))
        if is_verbose:
            marked = " ".join(f"{number}{'*' * (number in expected)}" for number in first)
            print(f"  {shares[-1]:4.0%} {act}, {audience}: {marked}")
    print(
        f"{method.__name__}: {fmean(shares):.0%}; one in the first three: {sum(tops)}/{len(tops)}"
    )


if __name__ == "__main__":
    for half in [name for name in LABELS["cases"] if name in sys.argv] or LABELS["cases"]:
        print(half)
        for method in (plain_search, without_glossary, by_words):
            is_verbose = method is by_words and "-v" in sys.argv
            measure(method, LABELS["cases"][half], is_verbose)
