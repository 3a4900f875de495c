"""Proposes a bank's objectives by search."""

import math
import re
from collections.abc import Iterable, Sequence

from generation.orders import substance
from regulations import passages
from regulations.chunks import ParsedChunk
from regulations.models import Chunk, Edition
from regulations.relevance import grouping, topics
from regulations.relevance.index import Index, heading_of
from regulations.relevance.ranking import Ranked, rank
from review.banks import limits
from review.banks.outline import Aim, Item, Outline, share_out
from review.models import Bank

MAX_RANKED_A_LAW = 200
_MAX_AIMS, _QUESTIONS_AN_AIM = 12, 8
# A provision is proposed if it scores this share of its law's best; for a line, of the line's.
_NEAR_THE_BEST, _NEAR_A_LINES_BEST = 0.45, 0.6
_FEWEST_A_LAW, _MOST_A_LAW, _MOST_A_LINE = 3, 30, 5
_POOR_FIT = 0.3
# Beyond this many rules, a longer law gets no larger share.
_AMPLE_RULES = 80
# What a regulation that the syllabus never touches weighs, beside the whole syllabus.
_BESIDE_A_SYLLABUS = 0.25


class Law:
    """One of the bank's regulations, ranked for its audience."""

    def __init__(self, chunks: Sequence[Chunk], edition: Edition, audience: str) -> None:
        self.edition, self.slug = edition, edition.regulation.slug
        self._stored = {chunk.label: chunk for chunk in chunks}
        self.excluded = {chunk.label for chunk in chunks if chunk.provision.excluded}
        self.index = Index([chunk.parsed() for chunk in chunks], edition.language)
        self.ranking = rank(self.index, audience, self.excluded)

    def item(self, chunk: ParsedChunk, reason: str) -> Item:
        stored = self._stored[chunk.label]
        return Item(
            provision=stored.provision_id,
            regulation=self.slug,
            label=chunk.label,
            heading=heading_of(chunk),
            edition=str(self.edition.uid),
            position=stored.position,
            rules=substance(passages.whole(chunk)),
            reason=reason,
        )

    def items(self, ranked: Iterable[Ranked]) -> list[Item]:
        return [self.item(each.chunk, each.reason) for each in ranked]

    def in_order(self, ranked: Iterable[Ranked]) -> list[Ranked]:
        return sorted(ranked, key=lambda each: self._stored[each.chunk.label].position)

    @property
    def short_names(self) -> set[str]:
        """Such as "gdpr": from its slug, and the initials of its short title."""
        titles = re.findall(r"\(([^()]+)\)", self.edition.title)
        initials = ("".join(word[0] for word in title.split()).lower() for title in titles)
        names = {*self.slug.split("-"), *initials}
        return {
            n for n in names if len(n) > 2 and n[0].isalpha() and n not in self.index.vocabulary
        }


def outline_of(bank: Bank) -> Outline:
    laws = [Law(chunks, edition, bank.audience) for edition, chunks in _texts(bank)]
    ranked = [(each, law) for law in laws for each in law.ranking.ranked[:MAX_RANKED_A_LAW]]
    ranked.sort(key=lambda pair: -pair[0].score * math.sqrt(pair[1].ranking.strength))
    lines = topics.lines_of(bank.syllabus)
    most_lines = limits.MAX_OBJECTIVES - _MAX_AIMS - len(laws)
    aims, unsupported = _from_syllabus(lines[:most_lines], laws)
    covered = {slug for aim in aims for slug in aim.regulations}
    others = [law for law in laws if law.slug not in covered and law.ranking.ranked]
    ranking = [law.item(each.chunk, each.reason) for each, law in ranked]
    places = {item.provision: place for place, item in enumerate(ranking)}
    found = _from_audience(others, bank.wanted, sum(aim.weight for aim in aims))
    aims += sorted(found, key=lambda aim: min(places[item.provision] for item in aim.items))
    share_out(aims, bank.wanted)
    proposed = {item.provision for aim in aims for item in aim.items}
    left_out = (law.item(chunk, kind) for law in laws for chunk, kind in law.ranking.left_out)
    with_rules = {law.slug for law in laws if law.ranking.ranked} | covered
    return Outline(
        objectives=aims,
        ranking=ranking,
        left_out=[item for item in left_out if item.provision not in proposed],
        unsupported=unsupported,
        unread=lines[most_lines:],
        unmatched=[law.slug for law in others if law.ranking.fit < _POOR_FIT],
        empty=[each.slug for each in bank.regulations.all() if each.slug not in with_rules],
    )


def _texts(bank: Bank) -> Iterable[tuple[Edition, list[Chunk]]]:
    """Of each regulation, the current text that has most of the words that were typed."""
    typed = set(re.findall(r"\w{4,}", f"{bank.audience} {bank.syllabus}".casefold()))
    current = Edition.objects.filter(regulation__banks=bank, is_current=True)
    by_regulation: dict[int, list[Edition]] = {}
    for edition in current.select_related("regulation").order_by("regulation", "pk"):
        by_regulation.setdefault(edition.regulation_id, []).append(edition)

    def suitability(edition: Edition) -> tuple[int, bool, bool]:
        text = " ".join(edition.chunks.values_list("content", flat=True)).casefold()
        shared = len(typed.intersection(re.findall(r"\w{4,}", text)))
        return shared, edition.language == bank.first_language, edition.language == "en"

    for editions in by_regulation.values():
        edition = max(editions, key=suitability) if editions[1:] else editions[0]
        yield edition, list(edition.chunks.select_related("provision"))


def _from_audience(laws: Sequence[Law], wanted: int, syllabus_weight: float) -> list[Aim]:
    chosen = [_most_relevant(law, wanted) for law in laws]
    weights = [
        (1 + law.ranking.fit) * math.sqrt(min(_AMPLE_RULES, _rules(law.items(some))))
        for law, some in zip(laws, chosen, strict=True)
    ]
    whole = syllabus_weight * _BESIDE_A_SYLLABUS * len(laws) or 1
    part = whole / (whole + syllabus_weight)
    count = min(_MAX_AIMS, max(min(wanted // 2, 3), wanted // _QUESTIONS_AN_AIM)) * part
    aims = []
    for law, some, weight in zip(laws, chosen, weights, strict=True):
        share = weight / sum(weights)
        groups = grouping.subjects(some, law.index, max(1, round(count * share)))
        worths = [
            sum(each.score * math.sqrt(_rules(law.items([each]))) for each in group) + 1e-6
            for _, group in groups
        ]
        aims += [
            Aim(title=title, items=law.items(group), weight=whole * share * worth / sum(worths))
            for (title, group), worth in zip(groups, worths, strict=True)
        ]
    return [aim.model_copy(update={"title": as_title(aim.title)}) for aim in aims]


def _most_relevant(law: Law, wanted: int) -> list[Ranked]:
    ranked = law.ranking.ranked
    near = sum(each.score >= _NEAR_THE_BEST * ranked[0].score for each in ranked)
    return ranked[: max(_FEWEST_A_LAW, min(near, _MOST_A_LAW, max(10, wanted // 5)))]


def _from_syllabus(lines: Sequence[str], laws: Sequence[Law]) -> tuple[list[Aim], list[str]]:
    found = {line: _supporting(line, laws) for line in lines}
    # A provision's questions count for one objective, so it goes to the line that it suits best.
    taken = {items[0].provision for items in found.values() if items}
    taken |= {i.provision for items in found.values() for i in items if i.reason == topics.NAMED}
    aims = []
    for line, items in found.items():
        # A line keeps whatever it names, though.
        free = (i for i in items[1:] if i.reason == topics.NAMED or i.provision not in taken)
        own = [*items[:1], *free]
        taken.update(item.provision for item in own)
        if own:
            weight = math.sqrt(min(_AMPLE_RULES, _rules(own)))
            aims.append(Aim(title=as_title(line), items=own, weight=weight, lines=[line]))
    return aims, [line for line, items in found.items() if not items]


def _supporting(line: str, laws: Sequence[Law]) -> list[Item]:
    words = set(re.findall(r"\w+", line.casefold()))
    if named := [law for law in laws if law.short_names & words]:
        names = "|".join(re.escape(name) for law in named for name in law.short_names)
        line = re.sub(rf"\b(?:{names})\b", "", line, flags=re.IGNORECASE)
        if topics.is_bare(line, named[0].index):
            return named[0].items(named[0].ranking.ranked[:_MOST_A_LINE])
    scored = []
    for law in named or laws:
        relevance = {each.chunk.label: each.score for each in law.ranking.ranked}
        for each in topics.supporting(line, law.index, law.excluded):
            # Among provisions on the same topic, the audience's own come first.
            favour = 1 + min(1.5, relevance.get(each.chunk.label, 0))
            is_cited = each.score >= topics.CITED
            scored.append((each.score + favour if is_cited else each.score * favour, each, law))
    if not scored:
        return []
    scored.sort(key=lambda found: -found[0])
    best, _, its_law = scored[0]
    if best >= topics.CITED:
        cited = (each for score, each, law in scored if law is its_law and score >= topics.CITED)
        return its_law.items(its_law.in_order(cited))
    near = [found for found in scored[:_MOST_A_LINE] if found[0] >= _NEAR_A_LINES_BEST * best]
    return [law.item(each.chunk, each.reason) for _, each, law in near]


def as_title(text: str) -> str:
    return text if len(text) <= limits.MAX_TITLE else f"{text[: limits.MAX_TITLE - 1]}…"


def _rules(items: Iterable[Item]) -> float:
    return sum(item.rules for item in items)
