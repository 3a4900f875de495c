"""Pairs definitions that have no numbers, which each language sorts by its own alphabet."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from regulations import definitions, numbering
from regulations.chunks import ParsedChunk
from regulations.parallel.sequences import surprise

# A definition's lines: its own, and its points.
Entry = tuple[int, ...]

_MAX_PAIRS = 40_000
# How far ahead of every rival a pair must be. A wrong pair is worse than none.
_LEAD = 1.0
_SPELLING = str.maketrans("kzy", "cci")


def entries_of(one: ParsedChunk, other: ParsedChunk) -> tuple[list[Entry], list[Entry]]:
    """The definitions of both, if they have no numbers and either text sorts them."""
    terms = [_unnumbered_terms(chunk) for chunk in (one, other)]
    if not any(_is_sorted(list(each.values())) for each in terms):
        return [], []
    return _entries(one, list(terms[0])), _entries(other, list(terms[1]))


def pair(ours: Sequence[str], theirs: Sequence[str], ratio: float) -> dict[int, int]:
    """Those that their lengths, figures and kindred words tell apart from all the others."""
    if len(ours) * len(theirs) > _MAX_PAIRS:
        return {}
    left, right = list(map(_marks, ours)), list(map(_marks, theirs))
    spread = Counter(mark for marks in (*left, *right) for mark in marks)

    def likeness(i: int, j: int) -> float:
        shared = sum(2 / spread[mark] for mark in left[i] & right[j])
        has_other_points = ours[i].count("\n") != theirs[j].count("\n")
        length = surprise(len(ours[i]) * ratio, len(theirs[j]))
        return 2 * math.sqrt(shared) - length**2 / 2 - 2 * has_other_points

    scores = {(i, j): likeness(i, j) for i in range(len(ours)) for j in range(len(theirs))}
    paired: dict[int, int] = {}
    for i, j in sorted(scores, key=lambda place: -scores[place]):
        taken = set(paired.values())
        if i in paired or j in taken or scores[i, j] < 0:
            continue
        rivals = [scores[i, n] for n in range(len(theirs)) if n != j and n not in taken]
        rivals += [scores[n, j] for n in range(len(ours)) if n != i and n not in paired]
        if scores[i, j] >= max(rivals, default=-math.inf) + _LEAD:
            paired[i] = j
    return paired


def terms_in(chunk: ParsedChunk) -> dict[int, str]:
    """By line, without a lead-in that looks like one: "In this Code:"."""
    terms = definitions.terms_in(chunk)
    return {n: term for n, term in terms.items() if n or not chunk.content.startswith(f"{term}:\n")}


def _unnumbered_terms(chunk: ParsedChunk) -> dict[int, str]:
    terms = terms_in(chunk)
    return {line: term for line, term in terms.items() if not _is_numbered(chunk, line)}


def _is_numbered(chunk: ParsedChunk, line: int) -> bool:
    unit = chunk.units[line]
    return bool(numbering.bare(numbering.leading_label(chunk.content[unit.start : unit.end])))


def _is_sorted(terms: list[str]) -> bool:
    folded = list(map(_plain, terms))
    rising = sum(one <= after for one, after in pairwise(folded))
    return len(terms) > 1 and rising >= 0.8 * (len(terms) - 1)


def _entries(chunk: ParsedChunk, starts: list[int]) -> list[Entry]:
    # Where no term is marked as one, every line after the lead-in may be a definition.
    starts = starts or [n for n in range(1, len(chunk.units)) if not _is_numbered(chunk, n)]
    entries = []
    for start, following in zip(starts, [*starts[1:], None], strict=False):
        end = definitions.with_points(chunk, start)[1]
        last = following or sum(unit.end <= end for unit in chunk.units)
        entries.append(tuple(range(start, last)))
    return entries


def _marks(text: str) -> set[str]:
    words = re.findall(r"[^\W\d_]{5,}", _plain(text).translate(_SPELLING))
    runs = {word[at : at + 5] for word in words for at in range(len(word) - 4)}
    return runs | set(re.findall(r"\d+", text))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
