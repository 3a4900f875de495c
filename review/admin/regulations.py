from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from generation.models import QuestionDraft
from regulations.editions import apply_due_dates
from regulations.models import Regulation
from regulations.uploads.receiving import unfinished
from review.admin.labels import label_fields, label_model
from review.admin.list_only import ListOnly
from review.words import grouped

_QUESTIONS = "provisions__questions"

label_model(Regulation, gettext_lazy("regulation"), gettext_lazy("regulations"))
label_fields(Regulation, title=gettext_lazy("title"))


@admin.register(Regulation)
class RegulationAdmin(ListOnly):
    list_display = ["title", "short_name", "accepted", "pending", "coverage"]
    list_before_template = "review/parts/before_regulations.html"
    change_list_template = "review/dashboard/regulations.html"
    ordering = ["title"]

    def page_of(self, row: Regulation) -> str:
        return reverse("review:regulation", args=[row.slug])

    def get_queryset(self, request: HttpRequest) -> QuerySet[Regulation]:
        is_pending = Q(**{f"{_QUESTIONS}__status": QuestionDraft.Status.PENDING})
        return Regulation.objects.annotate(
            accepted_count=_counted(Count(f"{_QUESTIONS}__live")),
            pending_count=_counted(Count(_QUESTIONS, filter=is_pending)),
        )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        apply_due_dates()
        return super().changelist_view(request, {"uploads": unfinished().reverse()})

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        return redirect("review:upload")

    @admin.display(description=gettext_lazy("Short name"), ordering="slug")
    def short_name(self, row: Regulation) -> str:
        return row.slug

    @admin.display(description=gettext_lazy("Accepted"), ordering="accepted_count")
    def accepted(self, row: Any) -> str:
        return grouped(row.accepted_count)

    @admin.display(description=gettext_lazy("Pending"), ordering="pending_count")
    def pending(self, row: Any) -> str:
        return grouped(row.pending_count)

    @admin.display(description=gettext_lazy("Coverage"))
    def coverage(self, row: Regulation) -> str:
        link = '<a href="{}?regulation={}">{}</a>'
        words = format_html(gettext('Map<span class="sr-only"> of {law}</span>'), law=row.title)
        return format_html(link, reverse("review:coverage"), row.slug, words)


def _counted(count: Count) -> Subquery:
    """Not a join, which the admin would run again for each of its counts of the rows."""
    own = Regulation.objects.filter(pk=OuterRef("pk"))
    return Subquery(own.annotate(number=count).values("number"))
