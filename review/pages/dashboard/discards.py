"""Discarded questions and skipped work, and the button that rescues a question."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from generation.models import QuestionDraft
from generation.questions.types import question_from_json
from regulations.refusals import Conflict, Refused
from review import decisions, permissions
from review.insights import discards
from review.pages.common import person, show, staff_page
from review.pages.dashboard.filters import DiscardFilter

PAGE_SIZE = 20


class RescueForm(forms.Form):
    revision = forms.IntegerField(min_value=1)


@staff_page(permissions.REVIEW)
def discards_page(request: HttpRequest) -> HttpResponse:
    shows_skips = request.GET.get("show") == "skipped"
    form = DiscardFilter(
        request.GET, discards.SKIP_KINDS if shows_skips else discards.DISCARD_KINDS
    )
    within, kind = (form.chosen("regulation"), form.chosen("run")), form.chosen("kind") or ""
    questions = discards.discarded(*within, "" if shows_skips else kind)
    jobs = discards.skipped(*within, kind if shows_skips else "")
    rows: Any = (
        jobs.prefetch_related("run", "chunk__edition")
        if shows_skips
        else discards.with_reasons(questions)
    )
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "shows_skips": shows_skips,
        "page": page,
        "discarded": questions.count() if shows_skips else page.paginator.count,
        "skipped": page.paginator.count if shows_skips else jobs.count(),
        "cards": [] if shows_skips else [_card(question) for question in page],
    }
    return show(
        request, "review/dashboard/discards.html", gettext("Discarded and skipped"), context
    )


@staff_page(permissions.REVIEW)
@require_POST
def rescue(request: HttpRequest, uid: UUID) -> HttpResponse:
    question, form = get_object_or_404(QuestionDraft, uid=uid), RescueForm(request.POST)
    back = redirect(f"{reverse('review:discards')}?{request.GET.urlencode()}")
    if not form.is_valid():
        messages.error(
            request, gettext("It was not rescued: the request named no revision. Try again.")
        )
        return back
    seen = decisions.Seen(question.pk, form.cleaned_data["revision"])
    try:
        decisions.rescue(seen, person(request))
    except Conflict as error:
        messages.warning(request, str(error))
    except Refused as error:
        messages.warning(
            request, gettext("It cannot be rescued as it is. %(error)s") % {"error": error}
        )
        return redirect("review:edit", uid)
    else:
        told = gettext(
            'Rescued. It is in the inbox: <a class="underline" href="{url}">review it now</a>.'
        )
        messages.success(request, format_html(told, url=reverse("review:question", args=[uid])))
    return back


def _card(question: QuestionDraft) -> dict[str, Any]:
    revision: Any = question.latest_revision
    return {
        "question": question,
        "asked": question_from_json(revision.content),
        "kinds": list(
            dict.fromkeys(discards.DISCARD_KINDS[finding.fault] for finding in revision.faults)
        ),
    }
