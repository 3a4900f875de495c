"""Proposes a bank's objectives by search."""

import math
import re
from collections.abc import Iterable, Sequence

from regulations.models import Chunk, Edition
from regulations.relevance import grouping, topics
from regulations.relevance.ranking import Ranked
from review.banks import limits, syllabus
from review.banks.outline import Aim, Outline, share_out
from review.banks.ranked_law import AMPLE_RULES, Law, as_title, rules_in
from review.models import Bank

MAX_RANKED_A_LAW = 200
_MAX_AIMS, _QUESTIONS_AN_AIM = 12, 8
# A provision is proposed if it scores this share of its law's best.
_NEAR_THE_BEST = 0.45
_FEWEST_A_LAW, _MOST_A_LAW = 3, 30
_POOR_FIT = 0.3
# What a regulation that the syllabus never touches weighs, beside the whole syllabus.
_BESIDE_A_SYLLABUS = 0.25


def outline_of(bank: Bank) -> Outline:
    laws = [Law(chunks, edition, bank.audience) for edition, chunks in _texts(bank)]
    ranked = [(each, law) for law in laws for each in law.ranking.ranked[:MAX_RANKED_A_LAW]]
    ranked.sort(key=lambda pair: -pair[0].score * math.sqrt(pair[1].ranking.strength))
    lines = topics.lines_of(bank.syllabus)
    most_lines = limits.MAX_OBJECTIVES - _MAX_AIMS - len(laws)
    aims, unsupported = syllabus.aims_of(lines[:most_lines], laws)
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
        (1 + law.ranking.fit) * math.sqrt(min(AMPLE_RULES, rules_in(law.items(some))))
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
            sum(each.score * math.sqrt(rules_in(law.items([each]))) for each in group) + 1e-6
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
