from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from unfold.decorators import display

from generation.models import QuestionDraft
from review.admin.list_only import STATUS_COLOURS, ListOnly


@admin.register(QuestionDraft)
class QuestionAdmin(ListOnly):
    list_display = ["question", "provision", "state", "in_the_bank", "written_by"]
    list_filter = ["status", "provision__regulation", "latest__type", "latest__difficulty"]
    list_select_related = ["latest", "provision"]
    search_fields = ["latest__stem", "=provision__label"]
    ordering = ["provision_id", "pk"]

    def page_of(self, row: QuestionDraft) -> str:
        return reverse("review:question", args=[row.uid])

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "job__run" or bool(super().lookup_allowed(lookup, value, request))

    def question(self, row: QuestionDraft) -> str:
        return row.latest_revision.stem or "(no question text)"

    @display(description="Status", label=STATUS_COLOURS)  # type: ignore[untyped-decorator]
    def state(self, row: QuestionDraft) -> str:
        return row.get_status_display()

    def in_the_bank(self, row: QuestionDraft) -> str:
        return "Yes" if row.live_id else "No"

    def written_by(self, row: QuestionDraft) -> str:
        return "Rule-based" if row.latest_revision.is_rule_based else row.latest_revision.model
