"""Finds the provisions that a line of a syllabus is about."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from regulations.references import references_in, without_citations
from regulations.relevance import matching
from regulations.relevance.index import Index, spaced
from regulations.relevance.query import RELATED, Query
from regulations.relevance.ranking import Ranked

# What a provision that the line names scores, which no match of words reaches.
CITED = 100.0
NAMED = "The syllabus names it."
_BULLET = re.compile(
    r"^(?:[-–—•*·#>]+\s*|\(?(?:\d{1,2}(?:\.\d{1,2})*[.)]?|[a-zA-Z][.)])\s+(?=[^a-z])|\(?\w{1,2}[.)]\s+)+"
)
_MARKER = re.compile(
    r"(?P<indent>\s*)(?:(?P<dash>[-–—•·]|\*(?!\*))|(?P<number>\d{1,2}(?:\.\d{1,2})+|\d{1,2}(?=[.)]))"
    r"[.)]?\s|(?P<letter>\(?\w{1,2}[.)]\s))?"
)
_RANGE = re.compile(r"(?<![\w.])(\d{1,4})( ?[–-] ?| (?:to|bis|à) )(\d{1,4})\b(?![./]\d)")
# A provision must have this share of a line's words.
_MIN_SHARE = 0.35
# A line may list several things. The words of each count only if one paragraph has most of them.
_LIST_MARK = re.compile(r"[,;:/&()]|\b(?:and|or|und|oder|sowie|et|ou|y|e|en)\b")
_MOST_OF_A_PART, _MOST_OF_A_LONG_PART = 0.65, 0.55
_OF_ANOTHER_LANGUAGE = 0.5
# A word that a few headings have is a topic of this law.
_FEW, _IN_HEADINGS = 4, 1.4


class _Word(NamedTuple):
    weight: float
    # Whatever stands for it, as an entry's texts would have it.
    phrases: list[str]


def lines_of(syllabus: str) -> list[str]:
    """Its topics, without bullets and numbers. One on a single line is divided at semicolons."""
    lines = syllabus.splitlines()
    lines = syllabus.split(";") if len(lines) == 1 else lines
    lines = [line for line in lines if re.search(r"[^\W\d]{2}|§", _bare(line))]
    kept = (line for line, below in pairwise([*lines, ""]) if not _is_heading(line, below))
    return list(dict.fromkeys(map(_bare, kept)))


def _bare(line: str) -> str:
    return " ".join(_BULLET.sub("", line.strip()).split()).rstrip(":;,")


def _is_heading(line: str, below: str) -> bool:
    """Whether it only gathers the lines under it. One that names a provision asks for that."""
    own, other = _MARKER.match(line), _MARKER.match(below)
    if not (own and other and below) or any(references_in(line)):
        return False
    if line.startswith("#"):
        return not 0 < len(below) - len(below.lstrip("#")) <= len(line) - len(line.lstrip("#"))
    if other.lastgroup == "indent" or len(other["indent"]) < len(own["indent"]):
        return False
    if own.lastgroup == "indent":
        return True
    if own["number"] and other["number"]:
        return other["number"].startswith(f"{own['number']}.")
    return bool(own["number"]) or len(other["indent"]) > len(own["indent"]) + 1


def _lowest_first(span: re.Match[str]) -> str:
    return span[2].join(sorted((span[1], span[3]), key=int))


def supporting(line: str, index: Index, excluded: Collection[str] = ()) -> list[Ranked]:
    """The best first. Housekeeping is among them only if the line names it or has its heading."""
    query = Query(without_citations(line), index)
    found = matching.matches(query, index)
    cited = {reference.label for reference in references_in(_RANGE.sub(_lowest_first, line))}
    places = [p for p, entry in enumerate(index.entries) if entry.chunk.label not in excluded]
    parts, supports = _parts(query, index), []
    for place in places:
        entry, its = index.entries[place], found.get(place, [])
        share = _share(parts, entry.body.split("\n"), entry.heading + entry.divisions) if its else 0
        score = share * sum(each.score for each in its)
        if entry.chunk.label in cited:
            supports.append(Ranked(entry.chunk, CITED + sum(each.score for each in its), NAMED))
            continue
        if entry.housekeeping and _share(parts, [entry.heading]) < _MOST_OF_A_PART:
            continue
        if share >= _MIN_SHARE:
            reason = " ".join(matching.described(its, entry, index)) or "It has the line’s words."
            damping = (0.4 if entry.is_frame and not _share(parts, [entry.heading]) else 1) * (
                1 - 0.4 * entry.official
            )
            supports.append(Ranked(entry.chunk, score * damping, reason))
    return sorted(supports, key=lambda each: -each.score)


def _parts(query: Query, index: Index) -> list[list[_Word]]:
    """The rarer a word, the more it counts. What the law never says counts most."""
    parts: dict[int, list[_Word]] = {}
    for concept in query.concepts:
        if len(concept.places) > 1 or concept.is_filler:
            continue
        place = concept.places[0]
        phrases = {
            phrase
            for each in query.concepts
            for phrase, trust in each.forms.items()
            if place in each.places and trust != RELATED
        }
        spread = max((len(index.presence(phrase)) for phrase in phrases), default=0)
        is_foreign = not spread and query.language != index.language
        weight = _OF_ANOTHER_LANGUAGE if is_foreign else 0.3 + index.rarity(spread)
        if 0 < sum(any(spaced(p) in e.heading for p in phrases) for e in index.entries) <= _FEW:
            weight *= _IN_HEADINGS
        part = len(_LIST_MARK.findall(query.text_before(place)))
        parts.setdefault(part, []).append(_Word(weight, list(map(spaced, phrases))))
    return list(parts.values())


def _share(parts: list[list[_Word]], paragraphs: Sequence[str], titles: str = "") -> float:
    met = 0.0
    for part in parts:
        best = max(
            sum(word.weight for word in part if any(p in text or p in titles for p in word.phrases))
            for text in paragraphs
        )
        enough = _MOST_OF_A_PART if len(part) <= 2 else _MOST_OF_A_LONG_PART
        met += best if best >= enough * sum(word.weight for word in part) else 0
    return met / (sum(word.weight for part in parts for word in part) or 1)


def is_bare(line: str, index: Index) -> bool:
    """Whether it names no topic and no provision, as "Introduction" does."""
    concepts = Query(without_citations(line), index).concepts
    return all(concept.is_filler for concept in concepts) and not any(references_in(line))
