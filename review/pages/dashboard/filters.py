"""The choices above the dashboard's pages."""

from typing import Any

from django import forms
from django.utils.text import Truncator

from generation.models import AgentRun
from regulations.models import Regulation
from review.insights.briefing import start_of_day
from review.insights.scope import Scope

_LISTED_RUNS = 50
_PERIODS = {"": "All time", **{str(days): f"Last {days} days" for days in (7, 30, 90, 365)}}


class RegulationFilter(forms.Form):
    """A choice that is not valid is named in the errors, and narrows nothing."""

    regulation = forms.ModelChoiceField(
        Regulation.objects.order_by("title"),
        required=False,
        to_field_name="slug",
        empty_label="All regulations",
        error_messages={"invalid_choice": "There is no regulation “%(value)s”."},
    )

    def chosen(self, name: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(name)

    @property
    def narrows(self) -> bool:
        return any(map(self.chosen, self.fields))


class ChartFilter(RegulationFilter):
    days = forms.ChoiceField(required=False, label="Period", choices=_PERIODS)

    def scope(self) -> Scope:
        days = self.chosen("days")
        return Scope(self.chosen("regulation"), start_of_day(int(days) - 1) if days else None)


class DiscardFilter(RegulationFilter):
    run = forms.ModelChoiceField(
        AgentRun.objects.exclude(kind=AgentRun.Kind.AUDIT).select_related("edition"),
        required=False,
        to_field_name="uid",
        error_messages={"invalid_choice": "There is no run “%(value)s”."},
    )

    def __init__(self, query: Any, kinds: dict[str, str]) -> None:
        super().__init__(query)
        self.fields["kind"] = forms.ChoiceField(
            required=False, label="Reason", choices={"": "Any reason", **kinds}
        )
        runs = AgentRun.objects.filter(kind=AgentRun.Kind.GENERATE).select_related("edition")
        if regulation := self.chosen("regulation"):
            runs = runs.filter(edition__regulation=regulation)
        listed = [*runs.defer("config").order_by("-pk")[:_LISTED_RUNS], self.chosen("run")]
        names = {str(run.uid): _name(run) for run in listed if run}
        self.fields["run"].widget.choices = [("", "Any run"), *names.items()]


def _name(run: AgentRun) -> str:
    title = Truncator(run.edition.title if run.edition else "").chars(40)
    return f"{run}, {run.created_at:%-d %b %Y}: {title}"
