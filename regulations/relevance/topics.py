"""Finds the provisions that a line of a syllabus is about."""

import re
from collections.abc import Collection, Sequence

from regulations.references import references_in, without_citations
from regulations.relevance import matching, ranking
from regulations.relevance.index import Index, spaced
from regulations.relevance.matching import Match
from regulations.relevance.query import RELATED, Query
from regulations.relevance.ranking import Closeness, Ranked

# What a provision that the line names scores, which no match of words reaches.
CITED = 100.0
_BULLET = re.compile(
    r"^(?:[-–—•*·#>]+\s*|\(?(?:\d{1,2}(?:\.\d{1,2})*[.)]?|[a-zA-Z][.)])\s+(?=[^a-z])|\(?\w{1,2}[.)]\s+)+"
)
# A provision must have this share of a line's words, or else be this close to it in meaning.
_MIN_SHARE, _MIN_COSINE = 0.55, 0.5
_OF_ANOTHER_LANGUAGE = 0.5


def lines_of(syllabus: str) -> list[str]:
    """Without bullets and numbers. A syllabus on one line is divided at its semicolons."""
    lines = syllabus.splitlines()
    lines = syllabus.split(";") if len(lines) == 1 else lines
    bare = (" ".join(_BULLET.sub("", line.strip()).split()).rstrip(":;,") for line in lines)
    return list(dict.fromkeys(line for line in bare if re.search(r"[^\W\d]{2}|§", line)))


def supporting(
    line: str, index: Index, excluded: Collection[str] = (), closeness: Closeness | None = None
) -> list[Ranked]:
    """The best first. Housekeeping is among them only if the line names it or has its heading."""
    query = Query(without_citations(line), index)
    found = matching.matches(query, index)
    cited = {reference.label for reference in references_in(line)}
    places = [p for p, entry in enumerate(index.entries) if entry.chunk.label not in excluded]
    places.sort(key=lambda place: -sum(each.score for each in found.get(place, ())))
    cosines = ranking.cosines(query, index, places, closeness)
    supports = []
    for place in places:
        entry, its = index.entries[place], found.get(place, [])
        share, cosine = _share(query, its, index), cosines.get(place, 0)
        score = share * sum(each.score for each in its) + max(0, cosine - 0.3) * 3
        if entry.chunk.label in cited:
            supports.append(Ranked(entry.chunk, CITED + score, "The syllabus names it."))
            continue
        headed = [each for each in its if spaced(each.phrase) in entry.heading]
        if entry.housekeeping and _share(query, headed, index) < _MIN_SHARE:
            continue
        if share >= _MIN_SHARE or cosine >= _MIN_COSINE:
            reasons = matching.described(its, entry, index)
            reason = (
                " ".join(reasons) or "Its heading and opening are close in meaning to the line."
            )
            damping = (0.4 if entry.is_frame and not headed else 1) * (1 - 0.4 * entry.official)
            supports.append(Ranked(entry.chunk, score * damping, reason))
    return sorted(supports, key=lambda each: -each.score)


def _share(query: Query, found: Sequence[Match], index: Index) -> float:
    """Of the line's words, the rarer counting for more. What the law never says counts most."""
    met = {
        place
        for match in found
        if match.concept.forms[match.phrase] != RELATED
        for place in match.concept.places
    }
    weights = {}
    for concept in query.concepts:
        if len(concept.places) == 1 and not concept.is_filler:
            own = [p[0] for p, trust in concept.forms.items() if trust >= 0.7 and len(p) == 1]
            spread = max((index.vocabulary[stem] for stem in own), default=0)
            is_foreign = not spread and query.language != index.language
            rarity = _OF_ANOTHER_LANGUAGE if is_foreign else 0.3 + index.rarity(spread)
            weights[concept.places[0]] = rarity
    return sum(weights[place] for place in met & weights.keys()) / (sum(weights.values()) or 1)


def is_bare(line: str, index: Index) -> bool:
    """Whether it names no topic and no provision, as "Introduction" does."""
    concepts = Query(without_citations(line), index).concepts
    return all(concept.is_filler for concept in concepts) and not any(references_in(line))
