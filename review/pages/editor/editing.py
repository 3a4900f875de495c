"""A reviewer's own rewording of a question."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext, gettext_lazy

from generation.models import QuestionDraft
from regulations.refusals import Conflict
from review import authoring, decisions, differences, permissions
from review.deciding import Seen, text_for
from review.edits import may_be_bare
from review.models import Review
from review.pages.common import staff_page
from review.pages.editor.lettered_fields import with_lettered_fields
from review.pages.editor.page import Editor
from review.pages.editor.question_form import QuestionForm, stored_data, whole_number
from review.pages.variants import card, side_by_side
from review.pages.workspace.amendment_notice import amendment_context
from review.stored_names import in_words
from review.variants.wording import starting_point


@staff_page(permissions.REVIEW)
def edit_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    questions = QuestionDraft.objects.select_related("origin")
    return Editing(request, get_object_or_404(questions, uid=uid)).respond()


class Editing(Editor):
    title = gettext_lazy("Edit question")

    def __init__(self, request: HttpRequest, question: QuestionDraft) -> None:
        super().__init__(request)
        self.question, self.chunk = question, text_for(question)
        revision = question.latest_revision
        earlier = starting_point(question) if question.original_id else revision.draft().question
        data = stored_data(revision, self.chunk, earlier)
        if self.is_sent:
            data = with_lettered_fields(request.POST, data, earlier)
        self.form = QuestionForm(data, earlier, is_imported=may_be_bare(question))
        number, status, edition = (
            self.form.sheet[name].text for name in ("revision", "status", "edition")
        )
        original = whole_number(self.form.sheet["original_revision"].text)
        self.seen = Seen(question.pk, whole_number(number) or 0, status, edition, original)

    @transaction.atomic
    def save(self) -> str:
        seen, uid = self._store(), self.question.uid
        if not self.wants_acceptance:
            messages.success(
                self.request,
                gettext("Saved as revision %(revision)s. It needs accepting.")
                % {"revision": seen.revision},
            )
            return self.link("question", uid)
        review = decisions.accept(seen, self.user, self.comment if seen == self.seen else "")
        number = review.revision.number
        if review.action == Review.Action.APPROVE:
            messages.success(
                self.request, gettext("Revision %(number)s has your approval.") % {"number": number}
            )
        else:
            messages.success(
                self.request, gettext("Revision %(number)s is in the bank.") % {"number": number}
            )
        return self.link("inbox", after=uid)

    def context(self) -> dict[str, Any]:
        question = self.question
        if self.is_sent:
            question.refresh_from_db()
        return {
            "revision": question.latest_revision,
            "edition": self.chunk and self.chunk.edition,
            "notice": amendment_context(question)["notice"],
            "back": self.link("question", question.uid),
            "held": question.uid,
            "can_accept": True,
            "translation": question.original_id and _original_beside(question),
            **(self._meanwhile() if self.is_sent else {}),
        }

    def _store(self) -> Seen:
        """The question as it then is. With no change, it can still be rescued or accepted."""
        try:
            revision = authoring.edit(self.seen, self.user, self.form.wording, self.comment)
        except authoring.Unchanged:
            if self.question.status == QuestionDraft.Status.DISCARDED:
                revision = decisions.rescue(self.seen, self.user, self.comment).revision
            elif self.wants_acceptance:
                return self.seen
            else:
                raise
        return Seen(self.question.pk, revision.number)

    def _meanwhile(self) -> dict[str, Any]:
        """The reply carries the new state, so saving again is a decision on that."""
        question, seen, latest = self.question, self.seen, self.question.latest_revision
        changes: dict[str, Any] = {}
        if seen.revision != latest.number:
            news = gettext("Since you opened it, revision %(number)s has become the latest.") % {
                "number": latest.number
            }
            if latest.author:
                news = gettext(
                    "Since you opened it, revision %(number)s, by %(author)s, "
                    "has become the latest."
                ) % {"number": latest.number, "author": latest.author}
            if opened := question.revisions.filter(number=seen.revision).first():
                changes = {"opened": opened, "differences": differences.between(opened, latest)}
        elif self.chunk and seen.edition and seen.edition != str(self.chunk.edition.uid):
            news = gettext(
                "Since you opened it, the law has been amended, and its new text is now on show."
            )
        elif seen.status and seen.status != question.status:
            news = gettext("Since you opened it, this question has become %(status)s.") % {
                "status": in_words(question.status)
            }
        else:
            return {}
        advice = gettext("All that you typed is kept. Saving again makes it the latest wording.")
        return {"problem": Conflict(f"{news} {advice}"), **changes}


def _original_beside(variant: QuestionDraft) -> dict[str, Any]:
    context = card.beside(variant)
    return context | {"lines": side_by_side.lines(context["shown"], None)}
