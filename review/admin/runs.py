from django.contrib import admin
from django.urls import reverse
from unfold.decorators import display

from generation.models import AgentRun
from generation.runs.budget import dollars
from review import permissions
from review.admin.list_only import STATUS_COLOURS, ListOnly


@admin.register(AgentRun)
class RunAdmin(ListOnly):
    permission = permissions.READ_RUNS
    list_display = ["__str__", "kind", "edition", "state", "calls", "cost", "created_at"]
    list_filter = ["status", "kind"]
    list_select_related = ["edition"]
    ordering = ["-pk"]

    def page_of(self, row: AgentRun) -> str:
        return reverse("review:run", args=[row.uid])

    @display(description="Status", label=STATUS_COLOURS)  # type: ignore[untyped-decorator]
    def state(self, row: AgentRun) -> str:
        return row.get_status_display()

    def cost(self, row: AgentRun) -> str:
        return "None: rule-based" if row.is_rule_based and not row.calls else dollars(row.cost_usd)
