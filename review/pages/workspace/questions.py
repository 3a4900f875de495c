"""The inbox: one question beside its provision."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from generation import gate
from generation.agents.critics import CRITICS
from generation.checks.findings import Finding, not_run
from generation.config import PROFILES
from generation.models import Job, QuestionDraft, Revision
from generation.runs import housekeeping
from regulations.refusals import Conflict
from review import decisions, inbox, permissions
from review.arrivals import why_not_improved
from review.models import InboxItem
from review.pages.common import REFUSALS, person, show, staff_page
from review.pages.law_text import lines_of
from review.pages.seen_form import SeenForm
from review.pages.workspace.agent_notes import agent_notes
from review.pages.workspace.amendment_notice import amendment_context

_CONFIRMATIONS = {
    "accept": "Accepted: it is now in the bank.",
    "reject": "Rejected.",
    "withdraw": "Withdrawn from the bank.",
    "improve": "Sent back to its writer. The new revision will come to the inbox.",
    "confirm": "Confirmed: it stays in the bank.",
    "update": "Sent to the refiner and the critics. The new revision will come to the inbox.",
}


class DecisionForm(SeenForm):
    action = forms.ChoiceField(choices=[(action, action) for action in _CONFIRMATIONS])


@staff_page(permissions.REVIEW)
def first_waiting(request: HttpRequest) -> HttpResponse:
    if item := inbox.waiting().select_related("question").first():
        return redirect("review:question", item.question.uid)
    context = {
        "improving": QuestionDraft.objects.exclude(awaited_job=None).select_related("latest"),
        "has_questions": QuestionDraft.objects.exists(),
    }
    return show(request, "review/empty_inbox.html", "Inbox", context)


@staff_page(permissions.REVIEW)
def question_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    question = get_object_or_404(QuestionDraft, uid=uid)
    item = inbox.open_items().filter(question=question).first()
    following = inbox.waiting().exclude(question=question).first()
    problem, status = "", 200
    if request.method == "POST":
        form = DecisionForm(request.POST)
        problem, status = "Choose accept, reject or improve, with a plain-text comment.", 400
        if form.is_valid():
            action, comment = form.cleaned_data["action"], form.cleaned_data["comment"]
            try:
                decisions.decide(action, form.seen(question), person(request), comment)
            except REFUSALS as error:
                problem, status = str(error), 409 if isinstance(error, Conflict) else 400
                question.refresh_from_db()
            else:
                messages.success(request, _CONFIRMATIONS[action])
                if following:
                    return redirect("review:question", following.question.uid)
                return redirect("review:inbox")
    others = inbox.waiting().exclude(question=question).select_related("question")
    context = {
        **_wording(question.latest_revision),
        **amendment_context(question),
        "question": question,
        "item": item,
        "following": following,
        "waiting": inbox.waiting().count(),
        "improved": others.filter(reason=InboxItem.Reason.IMPROVED).first(),
        "history": [(each, each.draft()) for each in _revisions(question)],
        "no_worker": question.awaited_job_id and not housekeeping.any_worker_is_alive(),
        "enemies": question.enemies.filter(status__in=QuestionDraft.ASKED).select_related("latest"),
        "not_improved": "" if item or question.awaited_job_id else _failed_improvement(question),
        "problem": problem,
        "comment": request.POST.get("comment", ""),
    }
    return show(request, "review/question.html", "Inbox" if item else "Question", context, status)


def _failed_improvement(question: QuestionDraft) -> str:
    """A question outside the inbox has no item to carry this news."""
    jobs = Job.objects.filter(kind=Job.Kind.IMPROVE, chunk__provision=question.provision_id)
    job = jobs.filter(input__revision=question.latest_id).order_by("pk").last()
    return why_not_improved(job) if job and job.status != Job.Status.CANCELLED else ""


def _revisions(question: QuestionDraft) -> list[Revision]:
    revisions = question.revisions.select_related("author", "job__run").order_by("-number")
    return list(revisions.prefetch_related("findings", "evidence", "reviews"))


def _outside_the_profile(revision: Revision) -> list[Finding]:
    if revision.job is None:
        return []
    profile = revision.job.run.config["profile"]
    why = f"the {profile} profile leaves it out."
    return [not_run(role, why, role) for role in CRITICS if role not in PROFILES[profile]]


def _wording(revision: Revision) -> dict[str, Any]:
    draft, chunk = revision.draft(), revision.anchor()
    parsed = chunk.parsed()
    relied_on = revision.dependencies_in(chunk.edition_id)
    return {
        "revision": revision,
        "draft": draft,
        "chunk": chunk,
        "lines": lines_of(parsed, draft.evidence),
        "pinpoints": list(dict.fromkeys(parsed.pinpoint(s.start, s.end) for s in draft.evidence)),
        "agents": agent_notes([*draft.findings, *_outside_the_profile(revision)]),
        "issues": []
        if revision.question.discard_reason
        else [each for each in gate.ranked(draft.findings) if each.is_issue or each.doubts_the_key],
        "dependencies": [
            (row.chunk.parsed().pinpoint(row.start, row.end), row) for row in relied_on
        ],
    }
