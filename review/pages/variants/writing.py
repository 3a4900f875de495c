"""A translation by hand, in the editor."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext, gettext_lazy

from generation.models import QuestionDraft, Revision
from regulations.refusals import Refused
from review import decisions, permissions
from review.amendments.other_languages import why_behind
from review.deciding import Seen
from review.edits import may_be_bare
from review.pages.common import staff_page
from review.pages.editor.page import Editor
from review.pages.editor.question_form import QuestionForm, data_of, whole_number
from review.pages.variants import side_by_side
from review.quoting import Quote
from review.stored_names import language_in_words
from review.variants import requests, wording, writing


@staff_page(permissions.REVIEW)
def translate_page(request: HttpRequest, uid: UUID, language: str) -> HttpResponse:
    original = get_object_or_404(QuestionDraft, uid=uid)
    try:
        language = requests.known_language(language)
        # Whoever has typed a translation gets it back, with the refusal.
        if request.method != "POST" or original.original_id or original.language == language:
            requests.check_translatable(original, language)
            if problem := why_behind(original.live):
                raise Refused(problem)
    except Refused as error:
        messages.error(request, str(error))
        return redirect("review:question", uid)
    variant = original.variants.filter(language=language).first()
    if variant and request.method != "POST":
        return redirect("review:edit", variant.uid)
    return Translating(request, original, language).respond()


class Translating(Editor):
    title = gettext_lazy("Write a translation")

    def __init__(self, request: HttpRequest, original: QuestionDraft, language: str) -> None:
        super().__init__(request)
        self.original = original
        self.source: Revision = original.live or original.latest_revision
        self.chunk, spans = wording.evidence_for(self.source, language)
        self.question = writing.unwritten(original, language, self.chunk)
        start = wording.untranslated(self.source, language)
        quotes = [Quote.of(self.chunk.parsed(), span) for span in spans] if self.chunk else []
        data = request.POST if self.is_sent else data_of(start, self.source.difficulty, quotes)
        self.form = QuestionForm(data, start, is_imported=may_be_bare(self.question))

    @transaction.atomic
    def save(self) -> str:
        number = whole_number(self.form.sheet["original_revision"].text) or 0
        seen, language = Seen(self.original.pk, number), self.question.language
        revision = writing.write(
            seen, language, self.chunk, self.user, self.form.wording, self.comment
        )
        if not self.wants_acceptance:
            messages.success(
                self.request, gettext("Your translation is saved. It needs accepting.")
            )
            return self.link("question", revision.question.uid)
        decisions.accept(Seen(revision.question_id, revision.number), self.user)
        messages.success(self.request, gettext("Your translation is in the bank."))
        return self.link("question", self.original.uid)

    def context(self) -> dict[str, Any]:
        return {
            "back": self.link("question", self.original.uid),
            "can_accept": True,
            "edition": self.chunk and self.chunk.edition,
            "translation": {
                "original": self.original,
                "shown": self.source,
                "lines": side_by_side.lines(self.source, None),
                "from_language": language_in_words(self.original.language),
                "into_language": language_in_words(self.question.language),
            },
        }
