"""Selects entries from the log of decisions."""

from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, time
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from regulations.models import Regulation
from review.models import Review
from review.people import name_on_record
from review.words import Words

_MARKS = {
    "bulk": (gettext_lazy("In bulk"), Q(batch__isnull=False)),
    "undone": (gettext_lazy("Later undone"), Q(undone_by__isnull=False)),
    "opinion": (gettext_lazy("Opinion"), Q(action__in=Review.OPINIONS)),
    "ruling": (gettext_lazy("Ruling"), Q(is_ruling=True)),
    "automatic": (gettext_lazy("Automatic"), Q(automatic=True)),
}
_FIELDS = {
    "regulation": "revision__question__provision__regulation__slug",
    "person": "reviewer",
    "action": "action",
    "reason": "reason",
    "batch": "batch",
}
_ANY = [("", gettext_lazy("Any"))]


def _day(label: Words) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class DecisionFilter(forms.Form):
    """Read from a query string. One that is not valid selects nothing."""

    q = forms.CharField(
        label=gettext_lazy("Words in the question or comment"), required=False, max_length=200
    )
    regulation = forms.ChoiceField(label=gettext_lazy("Regulation"), required=False)
    person = forms.ChoiceField(label=gettext_lazy("Person"), required=False)
    action = forms.ChoiceField(
        label=gettext_lazy("Decision"), required=False, choices=[*_ANY, *Review.Action.choices]
    )
    reason = forms.ChoiceField(
        label=gettext_lazy("Reason"), required=False, choices=[*_ANY, *Review.Reason.choices]
    )
    mark = forms.ChoiceField(
        label=gettext_lazy("Marked as"),
        required=False,
        choices=[*_ANY, *((name, label) for name, (label, _) in _MARKS.items())],
    )
    since = _day(pgettext_lazy("the first day", "From"))
    until = _day(pgettext_lazy("the last day", "To"))
    batch = forms.UUIDField(
        label=gettext_lazy("Bulk action"), required=False, widget=forms.HiddenInput
    )

    def __init__(self, query: Mapping[str, Any], viewer: User) -> None:
        super().__init__(query)
        self.viewer = viewer
        titles = Regulation.objects.order_by("title").values_list("slug", "title")
        people = User.objects.filter(Exists(Review.objects.filter(reviewer=OuterRef("pk"))))
        self._offer("regulation", [(slug, Truncator(title).chars(60)) for slug, title in titles])
        self._offer("person", [(p.pk, name_on_record(p)) for p in people.order_by("username")])

    @property
    def narrows(self) -> bool:
        return self.has_changed()

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", gettext("This is before the first day."))

    def decisions(self) -> QuerySet[Review]:
        """Newest first, and without the opinions that must stay blind to the viewer."""
        if not self.is_valid():
            return Review.objects.none()
        return Review.objects.visible_to(self.viewer).filter(*self._conditions()).order_by("-pk")

    def _offer(self, name: str, choices: list[tuple[Any, str]]) -> None:
        label = self.fields[name].label
        self.fields[name] = forms.ChoiceField(
            label=label, required=False, choices=[*_ANY, *choices]
        )

    def _conditions(self) -> Iterator[Q]:
        chosen = self.cleaned_data
        yield from (Q(**{path: chosen[name]}) for name, path in _FIELDS.items() if chosen[name])
        if chosen["mark"]:
            yield _MARKS[chosen["mark"]][1]
        if chosen["since"]:
            yield Q(created_at__gte=datetime.combine(chosen["since"], time.min, UTC))
        if chosen["until"]:
            yield Q(created_at__lte=datetime.combine(chosen["until"], time.max, UTC))
        for word in chosen["q"].split():
            yield Q(comment__icontains=word) | Q(revision__stem__icontains=word)
