"""A regulation's page: what was read, and the form that starts a run on it."""

from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from generation.intake import summarising
from generation.runs.estimate import estimate
from generation.runs.housekeeping import any_worker_is_alive
from generation.runs.selection import is_chosen_by_default
from generation.runs.site_setup import check_can_write
from generation.runs.starting import start_run
from regulations import editions
from regulations.citations import citation
from regulations.models import Chunk, Edition, Regulation
from regulations.refusals import Refused
from regulations.summaries import contents
from review import permissions
from review.pages.common import REFUSALS, person, show, staff_page
from review.pages.contents import table_of_contents
from review.pages.dashboard.coverage_map import gaps_asked_for
from review.pages.editions import staged_context
from review.pages.run_form import RunForm, budget_in
from review.pages.watching.pages import watch_context


@staff_page(permissions.REVIEW)
def regulation_page(request: HttpRequest, slug: str) -> HttpResponse:
    regulation = get_object_or_404(Regulation, slug=slug)
    named = {str(edition.uid): edition for edition in regulation.editions.all()}
    edition = named.get(request.GET.get("edition", "")) or editions.current_edition(regulation)
    chunks = list(edition.chunks.select_related("provision"))
    ticked, context = _ticked_at_first(request, edition, chunks)
    try:
        context["form"] = form = RunForm(
            edition, request.POST if request.method == "POST" else None
        )
        if (language := context.get("gap_language")) and language != edition.language:
            form.initial["language"] = language
        if form.is_bound:
            ticked = set(request.POST.getlist("provisions"))
            if response := _start(request, form):
                return response
    except REFUSALS as error:
        context["problem"] = str(error)
    context |= staged_context(edition)
    context |= {
        "edition": edition,
        "editions": list(named.values()),
        "has_other_languages": sum(each.is_current for each in named.values()) > 1,
        "watching": watch_context(edition) if edition.is_current else None,
        "contents": contents(edition),
        "groups": table_of_contents(edition, chunks, ticked, "gap_language" in context),
        "citation": citation(edition),
        "excluded": sum(chunk.provision.excluded for chunk in chunks),
        "can_summarise": summarising.has_model(),
        "awaits_summary": summarising.is_awaited(edition),
    }
    status = 400 if request.method == "POST" else 200
    return show(request, "review/regulation.html", edition.title, context, status)


@staff_page(permissions.REVIEW)
def summary_part(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition = get_object_or_404(Edition, uid=uid)
    context = {
        "edition": edition,
        "can_summarise": summarising.has_model(),
        "awaits_summary": summarising.is_awaited(edition),
        "no_worker": not any_worker_is_alive(),
    }
    return render(request, "review/parts/summary.html", context)


@staff_page(permissions.START_RUNS)
@require_POST
def estimate_part(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition = get_object_or_404(Edition, uid=uid)
    context: dict[str, Any] = {}
    try:
        context["form"] = form = RunForm(edition, request.POST)
        if form.is_valid():
            config, brief = form.config(), form.brief()
            check_can_write(edition, config, brief)
            context["estimate"] = estimate(form.chunks(), config, brief, form.cleaned_data["count"])
    except REFUSALS as error:
        context["problem"] = str(error)
    return render(request, "review/parts/estimate.html", context)


def _ticked_at_first(
    request: HttpRequest, edition: Edition, chunks: list[Chunk]
) -> tuple[set[str], dict[str, Any]]:
    """The usual provisions, or the gaps that a link from the coverage map asks for."""
    if "gaps" not in request.GET:
        return {chunk.label for chunk in chunks if is_chosen_by_default(chunk)}, {}
    language = request.GET.get("language") or edition.language
    try:
        gaps = gaps_asked_for(edition, language, request.GET["gaps"])
    except Refused as error:
        return set(), {"gap_problem": str(error)}
    return set(gaps), {"gap_labels": gaps, "gap_language": language}


def _start(request: HttpRequest, form: RunForm) -> HttpResponse | None:
    if not request.user.has_perm(permissions.START_RUNS):
        raise PermissionDenied
    if not form.is_valid():
        return None
    run = start_run(
        form.chunks(),
        form.config(),
        form.brief(),
        count=form.cleaned_data["count"],
        budget=budget_in(form),
        user=person(request),
    )
    return redirect("review:run", run.uid)
