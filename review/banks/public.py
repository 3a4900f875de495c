"""Banks as the API, the command and MCP show them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from regulations.editions import apply_due_dates
from review.banks import coverage
from review.models import Bank, Source

Json = dict[str, Any]


def bank_json(bank: Bank, *, for_reviewer: bool = True) -> Json:
    return banks_json([bank], for_reviewer=for_reviewer)[0]


def banks_json(banks: Sequence[Bank], *, for_reviewer: bool) -> list[Json]:
    """Anyone but a reviewer learns nothing of questions that are not accepted."""
    apply_due_dates()
    slugs, provisions = defaultdict(list), defaultdict(list)
    laws = Bank.regulations.through.objects.filter(bank__in=banks).order_by("regulation__slug")
    for bank, slug in laws.values_list("bank", "regulation__slug"):
        slugs[bank].append(slug)
    sources = Source.objects.filter(objective__bank__in=banks)
    for uid, slug, label, reason in sources.values_list(
        "objective__uid", "provision__regulation__slug", "provision__label", "reason"
    ):
        provisions[str(uid)].append({"regulation": slug, "label": label, "reason": reason})
    return [
        _goal(each.bank, slugs[each.bank.pk]) | _covered(each.to_json(), provisions, for_reviewer)
        for each in coverage.of_each(banks)
    ]


def _goal(bank: Bank, regulations: list[str]) -> Json:
    return {
        "slug": bank.slug,
        "name": bank.name,
        "audience": bank.audience,
        "syllabus": bank.syllabus,
        "languages": bank.languages,
        "regulations": regulations,
        "wanted": bank.wanted,
        "types": bank.types,
        "created_at": bank.created_at.isoformat(),
    }


def _covered(covered: Json, provisions: dict[str, list[Json]], for_reviewer: bool) -> Json:
    def figures(part: Json) -> Json:
        # `missing` allows for those that wait, and so would give their number away.
        return {
            code: each if for_reviewer else {"accepted": each["accepted"]}
            for code, each in part["languages"].items()
        }

    objectives = [
        {
            "id": each["id"],
            "number": number,
            "title": each["title"],
            "target": each["target"],
            "provisions": provisions[each["id"]],
            "coverage": figures(each),
        }
        for number, each in enumerate(covered["objectives"], 1)
    ]
    return {
        "target": covered["target"],
        "complete": covered["complete"],
        "coverage": figures(covered),
        "objectives": objectives,
    }
