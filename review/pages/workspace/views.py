"""The inbox: one question at a time. Its script asks for the next one in the same request."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from generation.models import QuestionDraft
from generation.questions.base import InvalidResponse
from regulations.refusals import Conflict
from review import inbox, permissions, queue
from review.filtering import QuestionFilter
from review.pages.common import REFUSALS, person, show, staff_page
from review.pages.listing.filter_bar import filter_bar_context
from review.pages.workspace import actions, card

# Sent by the inbox's script, and echoed so that it can tell a card from a sign-in page.
CARD_HEADER = "X-Inbox-Card"


class _After(forms.Form):
    after = forms.UUIDField()


@staff_page(permissions.REVIEW)
def inbox_page(request: HttpRequest) -> HttpResponse:
    own = _queue(request)
    if request.method == "POST":
        return _act(request, own, None)
    form = _After(request.GET)
    uid = form.cleaned_data["after"] if form.is_valid() else None
    item = own.hand_out(QuestionDraft.objects.filter(uid=uid).first() if uid else None)
    if item and CARD_HEADER not in request.headers:
        return redirect(_url(own, item.question))
    return _respond(request, own, item.question if item else None)


@staff_page(permissions.REVIEW)
def question_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    own, question = _queue(request), get_object_or_404(QuestionDraft, uid=uid)
    if request.method == "POST":
        return _act(request, own, question)
    if request.headers.get(CARD_HEADER) == "next":
        return _preview_next(request, own, question)
    return _respond(request, own, question)


@staff_page(permissions.REVIEW)
@require_POST
def renew_hold(request: HttpRequest, uid: UUID) -> HttpResponse:
    if item := inbox.open_items().filter(question__uid=uid).first():
        queue.take_up(item, person(request))
    return HttpResponse(status=204)


def _queue(request: HttpRequest) -> queue.Queue:
    return queue.Queue(person(request), QuestionFilter(request.GET, person(request)))


def _preview_next(request: HttpRequest, own: queue.Queue, after: QuestionDraft) -> HttpResponse:
    """For the script to show while a decision is on its way."""
    item = own.foresee(after)
    if item is None:
        return HttpResponse(status=204, headers={CARD_HEADER: "1"})
    context = card.context(own, item.question_id, is_preview=True)
    return _card(request, context | {"url": _url(own, context["question"])})


def _act(request: HttpRequest, own: queue.Queue, question: QuestionDraft | None) -> HttpResponse:
    try:
        result = actions.perform(request.POST, own, question)
    except (*REFUSALS, InvalidResponse) as error:
        status = 409 if isinstance(error, Conflict) else 400
        return _respond(request, own, question, status, problem=str(error))
    shown = result.stays_on
    if shown is None and (item := own.hand_out(question)):
        shown = item.question
    if CARD_HEADER in request.headers:
        return _respond(request, own, shown, news=result.news, skipped=result.skipped)
    if result.news:
        messages.success(request, result.news)
    return redirect(_url(own, shown))


def _respond(
    request: HttpRequest,
    own: queue.Queue,
    question: QuestionDraft | None,
    status: int = 200,
    **said: object,
) -> HttpResponse:
    passed = actions.passed_in_undoing(request.POST)
    context: dict[str, Any] = {
        **card.context(own, question.pk if question else None, undo_before=passed),
        **said,
        "url": _url(own, question),
        # What was typed comes back with a refusal.
        "sent": request.POST if status > 200 else {},
    }
    if question and "revision" in context["sent"]:
        context["was_reworded"] = context["sent"]["revision"] != str(context["revision"].number)
    if CARD_HEADER in request.headers:
        return _card(request, context, status)
    context |= filter_bar_context(own.wanted, for_inbox=True)
    return show(request, "review/workspace/page.html", gettext("Inbox"), context, status)


def _card(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    response = render(request, "review/workspace/card.html", context, status=status)
    response[CARD_HEADER] = "1"
    return response


def _url(own: queue.Queue, question: QuestionDraft | None) -> str:
    path = reverse("review:question", args=[question.uid]) if question else reverse("review:inbox")
    return f"{path}?{own.wanted.query}" if own.wanted.query else path
