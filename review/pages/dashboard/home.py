"""The admin's front page."""

from typing import Any

from django.http import HttpRequest

from generation.models import AgentRun, QuestionDraft
from regulations.editions import apply_due_dates
from regulations.models import Regulation
from review import inbox, permissions


def briefing(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    context["title"] = "Home"
    if not request.user.has_perm(permissions.REVIEW):
        return context
    apply_due_dates()
    runs = AgentRun.objects.filter(kind=AgentRun.Kind.GENERATE).select_related("edition")
    return context | {
        "waiting": inbox.waiting().count(),
        "accepted": QuestionDraft.objects.exclude(live=None).count(),
        "regulations": Regulation.objects.order_by("-pk")[:8],
        "runs": runs.order_by("-pk")[:5],
    }
