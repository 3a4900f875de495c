"""The list of banks, and one bank's coverage and next step."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from regulations.models import Regulation
from review import permissions
from review.banks import coverage, next_step, standing
from review.banks.coverage import ObjectiveCoverage
from review.models import Bank
from review.models.releases import Release
from review.pages.banks.common import LIST, address, progress, totals
from review.pages.banks.steps import advice
from review.pages.common import show, staff_page
from review.releases import since


@staff_page(permissions.REVIEW)
def banks_page(request: HttpRequest) -> HttpResponse:
    banks = list(Bank.objects.select_related("owner"))
    releases = {each.bank_id: each for each in Release.objects.defer("manifest_text")}
    context = {
        "banks": [row | {"release": releases.get(row["bank"].pk)} for row in summaries(banks)],
        "has_regulation": bool(banks) or Regulation.objects.exists(),
    }
    return show(request, "review/banks/list.html", _("Banks"), context)


def summaries(banks: Sequence[Bank]) -> list[dict[str, Any]]:
    return [
        {"bank": each.bank, "coverage": each, "totals": totals(each)}
        for each in coverage.of_each(banks)
    ]


@staff_page(permissions.REVIEW)
def bank_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank = get_object_or_404(Bank.objects.select_related("owner"), slug=slug)
    texts = standing.texts_of(bank.regulations.all(), bank.languages)
    covered, drawn = coverage.of(bank), standing.drawn_on(bank, texts)
    step, release = advice(bank, next_step.of(covered)), bank.releases.last()
    context = {
        "bank": bank,
        "texts": texts,
        "coverage": covered,
        "totals": totals(covered),
        "rows": [_row(bank, each, drawn[each.objective.pk]) for each in covered.objectives],
        "step": step,
        "may_take_step": request.user.has_perm(step.permission),
        "release": release,
        "since_release": since.of(release).sentences() if release else [],
    }
    return show(request, "review/banks/overview.html", bank.name, context)


def _row(bank: Bank, counted: ObjectiveCoverage, drawn: list[standing.Drawn]) -> dict[str, Any]:
    objective = counted.objective
    cells = [
        {
            **progress(counted, objective.target, code),
            "list_url": address(LIST, bank, objective, language=code, status="accepted"),
            "inbox_url": address("review:inbox", bank, objective, language=code),
        }
        for code in bank.languages
    ]
    return {
        "objective": objective,
        "cells": cells,
        "provisions": len(drawn),
        "repealed": sum(row.is_repealed for row in drawn),
        "excluded": sum(not row.is_repealed and not row.is_usable for row in drawn),
    }
