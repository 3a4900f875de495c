from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from generation.models import QuestionDraft
from review.admin.list_only import ListOnly
from review.pages.listing.questions import questions_page


@admin.register(QuestionDraft)
class QuestionAdmin(ListOnly):
    def page_of(self, row: QuestionDraft) -> str:
        return reverse("review:question", args=[row.uid])

    def changelist_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        return questions_page(request)
