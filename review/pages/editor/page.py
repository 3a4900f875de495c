"""What editing a question and writing one share: the page, its live checks, and saving."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from generation.models import QuestionDraft
from regulations.models import Chunk
from regulations.refusals import Conflict, Refused
from review import approvals
from review.filtering import QuestionFilter
from review.models import ReviewerSettings
from review.pages.common import person, show
from review.pages.editor.checking import Checks, checks_of
from review.pages.editor.question_form import QuestionForm
from review.pages.provision_panel import provision_context
from review.words import Words

# Sent by editor.js. A reply's holds the address to go on to, or "stay".
SCRIPT_HEADER = "X-Editor"


class Editor(ABC):
    title: ClassVar[Words]

    form: QuestionForm
    question: QuestionDraft
    chunk: Chunk | None

    def __init__(self, request: HttpRequest) -> None:
        self.request, self.user = request, person(request)
        self.is_sent = request.method == "POST"
        self.wants_acceptance = request.POST.get("action") == "accept"
        self.comment = request.POST.get("comment", "").replace("\0", "")
        self.wanted = QuestionFilter(request.GET, self.user)

    @abstractmethod
    def save(self) -> str:
        """Returns the address to go on to."""

    @abstractmethod
    def context(self) -> dict[str, Any]:
        """As things stand after any attempt to save. A `problem` here replaces the refusal."""

    def respond(self) -> HttpResponse:
        request, checks = self.request, checks_of(self.form, self.question, self.chunk)
        if request.POST.get("action") == "check":
            return self._parts(self._checks_and_law(checks))
        refusal = None
        if self.is_sent and not checks.blocking:
            try:
                return self._go_on(self.save())
            except Refused as error:
                refusal = error
        context = {"problem": refusal, "is_sent": self.is_sent, **self.context()}
        context |= self._checks_and_law(checks)
        context["needs_two"] = approvals.needs_two(self.question)
        context["needs_another"] = approvals.needs_another(self.question)
        status = 409 if isinstance(context["problem"], Conflict) else 400 if self.is_sent else 200
        if SCRIPT_HEADER in request.headers:
            return self._parts(context, status)
        settings = ReviewerSettings.objects.filter(reviewer=self.user).first() or ReviewerSettings()
        context |= {"form": self.form, "comment": self.comment, "uses_keys": settings.uses_keys}
        return show(request, "review/edit.html", str(self.title), context, status)

    def link(self, name: str, *args: Any, **more: Any) -> str:
        """With the inbox's filter."""
        query = urlencode({**self.wanted.chosen, **more})
        return reverse(f"review:{name}", args=args) + (query and f"?{query}")

    def _go_on(self, address: str) -> HttpResponse:
        # A script's request would follow a redirect, and use up the page's messages unseen.
        if SCRIPT_HEADER in self.request.headers:
            return HttpResponse(status=204, headers={SCRIPT_HEADER: address})
        return redirect(address)

    def _parts(self, context: dict[str, Any], status: int = 200) -> HttpResponse:
        """All but the fields, so that nothing typed is ever replaced."""
        response = render(self.request, "review/editor/parts.html", context, status=status)
        response[SCRIPT_HEADER] = "stay"
        return response

    def _checks_and_law(self, checks: Checks) -> dict[str, Any]:
        chunk, evidence = self.chunk, checks.evidence
        marked = " ".join([str(chunk and chunk.pk), *(f"{s.start}-{s.end}" for s in evidence)])
        context = {"checks": checks, "question": self.question, "marked": marked}
        # The script says what is marked, so a long provision is not sent at every pause.
        if self.request.POST.get("marked") == marked:
            return context
        return context | provision_context(chunk, evidence)
