"""Ranks a law's provisions for an audience."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean

from regulations.chunks import ParsedChunk, SectionType
from regulations.relevance import housekeeping, matching
from regulations.relevance.housekeeping import Kind
from regulations.relevance.index import Entry, Index
from regulations.relevance.institutions import is_an_institution
from regulations.relevance.query import Query

# What a heading with a rare word of the audience scores. Weaker best matches are not scaled up.
_GOOD_MATCH = 0.8
_CORE, _NEIGHBOURS, _ANNEX_LINK, _FRAME = 0.4, 0.3, 0.7, 0.4
_MAX_REASONS = 3
_UNMATCHED = "It hardly has the audience’s words, so it ranks by its place and length."
_FOUNDING_HEADING = re.compile(
    r"princip|grunds[aä]tz|beginsel|lawful|rechtmäßig|lic[ée]it|licitud|obliga|obblig|pflicht|duties"
    r"|responsib|verantwort|prohibit|verbot|interdi|general (?:rule|requirement|standard)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Ranked:
    chunk: ParsedChunk
    score: float
    reason: str


@dataclass(frozen=True)
class Ranking:
    ranked: list[Ranked]
    left_out: list[tuple[ParsedChunk, Kind]]
    # From 0 to 1: how well the audience's words meet the law's.
    fit: float
    # The best match before it was scaled, by which several laws compare.
    strength: float


def rank(index: Index, audience: str, excluded: Collection[str] = ()) -> Ranking:
    query, is_body = Query(audience, index), is_an_institution(audience, index)
    kinds = [_why_left_out(entry, excluded, is_body=is_body) for entry in index.entries]
    kept = {place: entry for place, entry in enumerate(index.entries) if not kinds[place]}
    found = matching.matches(query, index)
    words = {place: matching.total(found.get(place, []), query) for place in kept}
    best = max([_GOOD_MATCH, *(words[place] for place in kept if not kept[place].is_frame)])
    core = {place: _core(index, place, is_body=is_body) for place in kept}
    own = {
        place: min(1, words[place] / best)
        * (_FRAME if entry.is_frame else 1)
        * (1 if is_body else 1 - 0.7 * entry.official**2)
        for place, entry in kept.items()
    }
    around, ranked = _around(index, own), []
    for place, entry in kept.items():
        reasons = matching.described(found.get(place, []), entry, index)
        lent, lender = _through_annexes(index, place, own)
        if lent > own[place]:
            reasons.insert(0, lender)
        score = max(own[place], lent) + _NEIGHBOURS * around[place] + _CORE * core[place]
        if own[place] < _CORE or not reasons:
            reasons += _in_general(index, place) or ([] if reasons else [_UNMATCHED])
        ranked.append(Ranked(entry.chunk, score, " ".join(reasons[:_MAX_REASONS])))
    left_out = [(e.chunk, kind) for e, kind in zip(index.entries, kinds, strict=True) if kind]
    return Ranking(
        sorted(ranked, key=lambda each: -each.score),
        [*((chunk, Kind.PREAMBLE) for chunk in index.front_matter), *left_out],
        min(1, max(own.values(), default=0)),
        best,
    )


def _why_left_out(entry: Entry, excluded: Collection[str], *, is_body: bool) -> Kind | None:
    if entry.chunk.label in excluded:
        return Kind.EXCLUDED
    return None if is_body and entry.housekeeping in housekeeping.OF_A_BODY else entry.housekeeping


def _core(index: Index, place: int, *, is_body: bool) -> float:
    """From 0 to 1, whoever asks: a rule of some length, for people, that the law often cites."""
    entry = index.entries[place]
    addressed = entry.official if is_body else 1 - entry.official
    cited = min(1, math.log1p(len(index.cited_by[place])) / math.log(8))
    length = min(1, math.log1p(len(entry.chunk.content) / 200) / math.log(10))
    # Laws put their principles first.
    early = 1 - place / len(index.entries)
    founding = bool(_FOUNDING_HEADING.search(entry.chunk.heading))
    worth = 0.35 * cited + 0.25 * length + 0.25 * early + 0.15 * founding
    return addressed * worth * (0.6 if entry.is_frame else 1)


def _around(index: Index, own: dict[int, float]) -> dict[int, float]:
    """How well each provision's own chapter or section does as a whole."""
    scores: dict[tuple[str, ...], list[float]] = {}
    paths = {place: index.entries[place].chunk.hierarchy_path[1:-1] for place in own}
    for place, path in paths.items():
        scores.setdefault(path, []).append(own[place])
    means = {path: fmean(inside) for path, inside in scores.items()}
    return {place: means[path] if path else own[place] for place, path in paths.items()}


def _through_annexes(index: Index, place: int, own: dict[int, float]) -> tuple[float, str]:
    """An annex and the article that calls on it are one rule. Many links say less each."""

    def is_annex(other: int) -> bool:
        return index.entries[other].chunk.section_type is SectionType.ANNEX

    offers = [(0.0, "")]
    linked = index.cited_by[place] if is_annex(place) else index.cites[place]
    for other in linked & own.keys():
        if is_annex(other) != is_annex(place) and not index.entries[place].is_frame:
            article = other if is_annex(place) else place
            annexes = sum(map(is_annex, index.cites[article]))
            label = index.entries[other].chunk.label
            reason = f"{label} refers to it." if is_annex(place) else f"It refers to {label}."
            share = _ANNEX_LINK if is_annex(place) else _ANNEX_LINK * 0.7
            offers.append((own[other] * share / math.sqrt(annexes), reason))
    return max(offers)


def _in_general(index: Index, place: int) -> list[str]:
    entry, citing = index.entries[place], sorted(index.cited_by[place])
    if entry.is_frame:
        return ["It sets out the scope or the terms of the other rules."]
    reasons = []
    if entry.official >= 0.5:
        reasons.append("It is mostly addressed to public bodies.")
    elif addressee := index.addressee(place):
        reasons.append(f"It is addressed to “{addressee}”.")
    if citing:
        first = index.entries[citing[0]].chunk.label
        several = f"{len(citing)} provisions refer to it, such as {first}."
        reasons.append(several if citing[1:] else f"{first} refers to it.")
    return reasons
