"""What the pages of a bank share."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from review.banks.coverage import Coverage, ObjectiveCoverage
from review.models import Bank, Objective
from review.pages.dashboard.drawing import stacked
from review.stored_names import language_in_words

LIST = "admin:generation_questiondraft_changelist"


def address(route: str, bank: Bank, objective: Objective | None = None, **more: str) -> str:
    """Of a page outside the bank, such as the inbox, narrowed to it."""
    query = {"bank": bank.slug, **({"objective": objective.uid} if objective else {}), **more}
    return f"{reverse(route)}?{urlencode(query)}"


def progress(
    counted: Coverage | ObjectiveCoverage, target: int, language: str
) -> Mapping[str, Any]:
    """For `review/banks/progress.html`. A surplus fills no more of the bar."""
    short, missing = counted.short(language), counted.missing(language)
    figures = counted.figures(language)
    return {
        **figures,
        "code": language,
        "language": language_in_words(language),
        "target": target,
        "met": target - short,
        "short": short,
        "surplus": figures["accepted"] - (target - short),
        "bar": stacked([("accepted", target - short), ("pending", short - missing)], target),
    }


def totals(coverage: Coverage) -> list[Mapping[str, Any]]:
    return [progress(coverage, coverage.target, code) for code in coverage.bank.languages]
