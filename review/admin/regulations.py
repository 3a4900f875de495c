from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from regulations.models import Regulation
from regulations.uploads.receiving import unfinished
from review.admin.list_only import ListOnly


@admin.register(Regulation)
class RegulationAdmin(ListOnly):
    list_display = ["title", "slug", "accepted", "pending"]
    list_before_template = "review/parts/before_regulations.html"
    ordering = ["title"]

    def page_of(self, row: Regulation) -> str:
        return reverse("review:regulation", args=[row.slug])

    def get_queryset(self, request: HttpRequest) -> QuerySet[Regulation]:
        questions = "provisions__questions"
        return Regulation.objects.annotate(
            accepted_count=Count(f"{questions}__live"),
            pending_count=Count(questions, filter=Q(**{f"{questions}__status": "pending"})),
        )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"uploads": unfinished().reverse()})

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        return redirect("review:upload")

    def accepted(self, row: Any) -> int:
        return int(row.accepted_count)

    def pending(self, row: Any) -> int:
        return int(row.pending_count)
