from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from review.admin.list_only import ListOnly
from review.models import Review
from review.pages.common import person
from review.pages.record.log import log_page
from review.pages.record.permanence import decision_stays


@admin.register(Review)
class ReviewAdmin(ListOnly):
    """Read-only for everyone, a superuser included."""

    def page_of(self, row: Review) -> str:
        return f"{reverse('review:record', args=[row.revision.question.uid])}#entry-{row.pk}"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Review]:
        return Review.objects.visible_to(person(request))

    def changelist_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        return decision_stays(request) if request.method == "POST" else log_page(request)

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        if request.method == "POST":
            return decision_stays(request)
        return super().change_view(request, object_id)

    def delete_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        return decision_stays(request)

    add_view = delete_view
    history_view = change_view
