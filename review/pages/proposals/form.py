"""A proposal as a person adjusts it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from review.banks import editing, limits
from review.banks.outline import Aim, Item, Outline
from review.banks.proposing import Existing
from review.models import Bank

# Each is a field of the form, and a request may have only so many.
_MAX_ADDABLE = 100


@dataclass(frozen=True)
class Row:
    """A proposed objective and its fields."""

    number: int
    aim: Aim
    is_kept: bool
    title: forms.BoundField
    target: forms.BoundField
    ticks: list[tuple[Item, bool]]


@dataclass(frozen=True)
class Place:
    """A provision in the ranking."""

    item: Item
    # The number of the objective that it is proposed for, and of the one a person adds it to.
    proposed_for: int | None
    can_be_added: bool
    added_to: int | None


class AdoptionForm(forms.Form):
    """The fields of an unticked objective are not checked."""

    def __init__(self, outline: Outline, data: QueryDict | None, *, has_objectives: bool) -> None:
        super().__init__(data)
        self._aims, self._ranking = dict(enumerate(outline.objectives, 1)), outline.ranking
        self._posted = data
        for number, aim in self._aims.items():
            self.fields[f"title-{number}"] = forms.CharField(
                label=_("Objective %(number)d") % {"number": number},
                initial=aim.title,
                max_length=limits.MAX_TITLE,
                widget=forms.Textarea(attrs={"rows": 1}),
            )
            self.fields[f"target-{number}"] = forms.IntegerField(
                label=_("Questions"),
                initial=aim.target,
                min_value=0,
                max_value=limits.MAX_QUESTIONS,
            )
        if has_objectives:
            self.fields["existing"] = forms.TypedChoiceField(
                coerce=Existing,
                choices=[
                    (Existing.KEEP.value, _("Keep them, and add the ones with new titles")),
                    (Existing.REPLACE.value, _("Replace them")),
                ],
                widget=forms.RadioSelect,
                error_messages={"required": _("Choose whether to keep or to replace them.")},
            )

    def clean(self) -> dict[str, Any]:
        for row in self.rows:
            if not row.is_kept:
                self.errors.pop(row.title.name, None)
                self.errors.pop(row.target.name, None)
            elif not self._sources(row):
                self.add_error(row.title.name, _("Tick a provision, or untick the objective."))
        kept = {row.number for row in self.rows if row.is_kept}
        for place in self.places:
            if place.added_to and place.added_to not in kept:
                problem = _("%(provision)s is added to objective %(number)d, which is unticked.")
                self.add_error(
                    None, problem % {"provision": place.item.label, "number": place.added_to}
                )
        return self.cleaned_data

    def plans(self) -> list[editing.Plan]:
        data = self.cleaned_data
        return [
            editing.Plan(data[row.title.name], data[row.target.name], self._sources(row))
            for row in self.rows
            if row.is_kept
        ]

    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(
                number,
                aim,
                self._is_ticked("objective", number),
                self[f"title-{number}"],
                self[f"target-{number}"],
                [(i, self._is_ticked(f"provision-{number}", i.provision)) for i in aim.items],
            )
            for number, aim in self._aims.items()
        ]

    @cached_property
    def places(self) -> list[Place]:
        last_first = reversed(self._aims.items())
        proposed = {item.provision: number for number, aim in last_first for item in aim.items}
        numbers = {str(number): number for number in self._aims}
        return [
            Place(
                item,
                proposed.get(item.provision),
                rank < _MAX_ADDABLE and item.provision not in proposed,
                numbers.get(self.data.get(f"add-{item.provision}", "")),
            )
            for rank, item in enumerate(self._ranking)
        ]

    def _is_ticked(self, name: str, value: int) -> bool:
        return self._posted is None or str(value) in self._posted.getlist(name)

    def _sources(self, row: Row) -> dict[int, str]:
        added = [place.item for place in self.places if place.added_to == row.number]
        ticked = [item for item, is_ticked in row.ticks if is_ticked]
        return {item.provision: item.reason for item in (*ticked, *added)}


def objectives_digest(bank: Bank) -> str:
    """Tells whether the objectives are still those that the person saw."""
    return hashlib.sha256(repr(editing.plans_of(bank)).encode()).hexdigest()[:16]
