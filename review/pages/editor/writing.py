"""A new question, written by a reviewer on the words that they selected."""

from contextlib import suppress
from typing import Any
from urllib.parse import SplitResult, urlsplit, urlunsplit
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import Resolver404, resolve, reverse
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext, gettext_lazy

from regulations.models import Chunk
from review import authoring, decisions, permissions
from review.deciding import Seen
from review.filtering import QuestionFilter
from review.pages.common import staff_page
from review.pages.editor.page import Editor
from review.pages.editor.question_form import QuestionForm, blank_data, whole_number
from review.pages.editor.sheet import tidy
from review.quoting import Quote

_CARD, _READING = "review:question", "review:provision"


@staff_page(permissions.REVIEW)
def write_page(request: HttpRequest, uid: UUID, position: int) -> HttpResponse:
    chunk = get_object_or_404(Chunk, edition__uid=uid, position=position)
    if not chunk.units:
        messages.error(
            request,
            gettext("%(label)s has no text to write a question on.") % {"label": chunk.label},
        )
        return redirect(_READING, uid, position)
    return Writing(request, chunk).respond()


class Writing(Editor):
    title = gettext_lazy("Write a question")

    chunk: Chunk

    def __init__(self, request: HttpRequest, chunk: Chunk) -> None:
        super().__init__(request)
        self.question, self.chunk = authoring.unwritten(chunk), chunk
        data = request.POST if self.is_sent else blank_data(chunk.edition.language, self._quotes())
        self.form = QuestionForm(data)
        self.origin, self.held = "", None
        self.back = reverse(_READING, args=[chunk.edition.uid, chunk.position])
        with suppress(Resolver404, ValueError):
            self._come_from(urlsplit(request.GET.get("back", "")))

    @transaction.atomic
    def save(self) -> str:
        revision = authoring.write(self.chunk, self.user, self.form.wording, self.comment)
        uid = revision.question.uid
        if not self.wants_acceptance:
            messages.success(self.request, gettext("Your question is saved. It needs accepting."))
            return self.link("question", uid)
        decisions.accept(Seen(revision.question_id, revision.number), self.user)
        messages.success(self.request, gettext("Your question is in the bank."))
        # Someone who was reading the law goes on reading.
        return self.back if self.origin == _READING else self.link("inbox", after=uid)

    def context(self) -> dict[str, Any]:
        return {"back": self.back, "held": self.held, "can_accept": self.chunk.edition.is_current}

    def _come_from(self, address: SplitResult) -> None:
        """The page on which the words were selected."""
        match = resolve(address.path)
        if match.view_name in (_CARD, _READING):
            self.origin = match.view_name
            self.back = iri_to_uri(urlunsplit(("", "", address.path, address.query, "")))
        if match.view_name == _CARD:
            self.wanted = QuestionFilter(QueryDict(address.query), self.user)
            self.held = match.kwargs["uid"]

    def _quotes(self) -> list[Quote]:
        words, occurrence, length = (
            tidy(self.request.GET.get(name, "")) for name in ("quote", "occurrence", "length")
        )
        quote = Quote(words, whole_number(occurrence))
        return [quote.completed(self.chunk.parsed(), whole_number(length))] if words else []
