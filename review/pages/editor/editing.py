"""A reviewer's own rewording of a question."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from generation.models import QuestionDraft
from generation.questions.base import InvalidQuestion
from regulations.refusals import Conflict, Refused
from review import decisions, permissions
from review.deciding import text_for
from review.pages.common import person, show, staff_page
from review.pages.editor.question_form import QuestionForm
from review.pages.law_text import lines_of


@staff_page(permissions.REVIEW)
def edit_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    question = get_object_or_404(QuestionDraft, uid=uid)
    form = _form(question, request.POST or None)
    status = 400 if form.is_bound else 200
    if form.is_valid():
        comment = form.cleaned_data["comment"]
        try:
            revision = decisions.edit(form.seen(question), person(request), form.edit(), comment)
        except Conflict as error:
            question.refresh_from_db()
            # What was typed stays, and saving it again is then a decision on the new state.
            data = request.POST.copy()
            data["revision"], data["status"] = str(question.latest_revision.number), question.status
            form, status = _form(question, data), 409
            form.add_error(None, f"{error} Look at it before you save your wording over it.")
        except (Refused, InvalidQuestion) as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Saved as revision {revision.number}. It needs accepting.")
            return redirect("review:question", uid)
    revision, chunk = question.latest_revision, text_for(question)
    evidence = revision.draft().evidence if revision.anchor() == chunk else ()
    context = {
        "form": form,
        "question": question,
        "chunk": chunk,
        "lines": lines_of(chunk.parsed(), evidence),
    }
    return show(request, "review/edit.html", "Edit question", context, status)


def _form(question: QuestionDraft, data: Any) -> QuestionForm:
    revision = question.latest_revision
    draft, content = revision.draft(), revision.anchor().content
    quotes = [content[span.start : span.end] for span in draft.evidence] or list(draft.quotes)
    seen = {"revision": revision.number, "status": question.status}
    return QuestionForm(draft.question, draft.difficulty.value, quotes, data, initial=seen)
