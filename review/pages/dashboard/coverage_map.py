"""The map of a regulation's provisions, and the way from its gaps to the run form."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from html import escape
from typing import Any
from urllib.parse import quote, urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext

from regulations.models import Edition
from regulations.refusals import Refused
from review import permissions
from review.insights import coverage
from review.insights.coverage import Cell, Coverage, Region
from review.pages.common import show, staff_page
from review.pages.dashboard.drawing import Segment, stacked
from review.pages.dashboard.filters import BankFilter
from review.stored_names import in_words

ALL_GAPS = "all"
_POSITIONS = re.compile(r"(\d{1,9})-(\d{1,9})")
_MAX_NAME = 9
# Stands for a cell's positions in an address. No slug or language holds a tilde.
_SPAN = "~"


@staff_page(permissions.REVIEW)
def coverage_page(request: HttpRequest) -> HttpResponse:
    form = BankFilter(request.GET)
    bank = coverage.of_named_bank(form.bank, form.objective) if form.bank else coverage.of_bank()
    narrowed = urlencode({name: form.chosen(name) for name in form.fields if form.chosen(name)})
    slug, language = request.GET.get("regulation"), request.GET.get("language")
    named = [each for each in bank if each.edition.regulation.slug == slug or not slug]
    fitting = [each for each in named if each.language == language or not language]
    context: dict[str, Any] = {
        "bank": summary_rows(bank, bank),
        "is_unknown": not fitting,
        "form": form,
        "named_bank": form.bank,
        "narrowed": narrowed,
    }
    if chosen := max(fitting or named or bank, key=lambda each: sum(each.questions), default=None):
        # A bank's gaps are filled from its own page, which knows its audience and targets.
        can_run = request.user.has_perm(permissions.START_RUNS) and not form.bank
        link = _linker(chosen, can_run, narrowed)
        chapters = [_chapter(chosen, name, region, link) for name, region in chosen.chapters()]
        context |= {
            "chosen": chosen,
            "can_run": can_run,
            "gaps_url": _gaps_url(chosen, ALL_GAPS),
            "legend": [(key, name, chosen.tally[key]) for key, name in coverage.STATES.items()],
            "chapters": [each for each in chapters if each["region"].total],
            "set_apart": [each for each in chapters if not each["region"].total],
        }
    return show(request, "review/dashboard/coverage.html", gettext("Coverage"), context)


def summary_rows(shown: list[Coverage], bank: list[Coverage]) -> list[dict[str, Any]]:
    languages = Counter(each.edition.regulation_id for each in bank)
    return [
        {
            "coverage": each,
            "bar": _bar(each),
            "names_language": languages[each.edition.regulation_id] > 1,
        }
        for each in shown
    ]


def gaps_asked_for(edition: Edition, language: str, wanted: str) -> list[str]:
    """The labels of all gaps, or of those between two positions, as they are at this moment."""
    span = _POSITIONS.fullmatch(wanted)
    if not span and wanted != ALL_GAPS:
        raise Refused(
            gettext("The link does not say which gaps to fill. Choose them on the coverage map.")
        )
    maps = coverage.of_bank(edition.regulation)
    found = next((m for m in maps if (m.edition, m.language) == (edition, language)), None)
    if found is None:
        raise Refused(
            gettext("The link is not for a current text. Choose the gaps on the coverage map.")
        )
    return [
        gap.label for gap in found.gaps if not span or int(span[1]) <= gap.position <= int(span[2])
    ]


def _bar(region: Region) -> list[Segment]:
    return stacked(((state, region.tally[state]) for state in coverage.COUNTED), region.total)


def _gaps_url(chosen: Coverage, which: str) -> str:
    page = reverse("review:regulation", args=[chosen.edition.regulation.slug])
    query = {"edition": chosen.edition.uid, "language": chosen.language, "gaps": which}
    return f"{page}?{urlencode(query)}#run-form"


def _chapter(
    chosen: Coverage, name: str, region: Region, link: Callable[[Cell], tuple[str, str]]
) -> dict[str, Any]:
    first, last = region.cells[0].place, region.cells[-1].place
    return {
        "name": name,
        "region": region,
        "gaps_url": _gaps_url(chosen, f"{first.position}-{last.position}"),
        "cells": _drawn(region.cells, link),
    }


def _linker(chosen: Coverage, can_run: bool, narrowed: str) -> Callable[[Cell], tuple[str, str]]:
    """Gives a cell's address and what it does. Each route is reversed once, not for each cell."""
    within = urlencode({"regulation": chosen.edition.regulation.slug, "language": chosen.language})
    within += f"&{narrowed}" if narrowed else ""
    questions = f"{reverse('admin:generation_questiondraft_changelist')}?{within}&provision="
    generate = _gaps_url(chosen, _SPAN)
    read, write = (
        reverse(f"review:{name}", args=[chosen.edition.uid, 0]).replace("/0/", "/{}/")
        for name in ("provision", "write")
    )

    # Looked up once: a map can have thousands of cells.
    to_generate, to_see = gettext("Generate for it"), gettext("See its questions")
    to_write, to_read = gettext("Write a question"), gettext("Read it")

    def link(cell: Cell) -> tuple[str, str]:
        position = cell.place.position
        if can_run and cell.state in coverage.GAPS:
            return generate.replace(_SPAN, f"{position}-{position}"), to_generate
        if any(cell.questions):
            return questions + quote(cell.place.label), to_see
        if cell.state == coverage.MISSING:
            return write.format(position), to_write
        return read.format(position), to_read

    return link


def _standing(questions: coverage.Questions, state: str) -> str:
    counts = zip(questions, questions._fields, strict=True)
    held = ", ".join(f"{number:,} {in_words(status)}" for number, status in counts if number)
    held = held or gettext("no questions")
    return f"{held}." if state in coverage.COUNTED else f"{held}. {coverage.STATES[state]}."


def _drawn(cells: list[Cell], link: Callable[[Cell], tuple[str, str]]) -> SafeString:
    """Not in the template, which would take ten times as long over 3,000 provisions."""
    drawn, standing = [], cache(_standing)
    for cell in cells:
        place, (url, deed) = cell.place, link(cell)
        told = escape(f"{place.title}: {standing(cell.questions, cell.state)} {deed}.")
        name = place.number or place.label
        name = name if len(name) <= _MAX_NAME else f"{name[: _MAX_NAME - 1]}…"
        flag = " qs-has-outdated" if cell.questions.outdated else ""
        drawn.append(
            f'<a class="qs-cell qs-is-{cell.state}{flag}" href="{escape(url)}" '
            f'aria-label="{told}">{escape(name)}</a>'
        )
    return mark_safe("".join(drawn))
