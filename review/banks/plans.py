"""Reads objectives as the API and the command are given them: with provisions by their labels."""

from collections.abc import Sequence
from uuid import UUID

from pydantic import AliasChoices, BaseModel, Field

from regulations.models import Provision
from regulations.refusals import NotFound, Refused
from review.banks import editing
from review.models import Bank, Objective


class GivenProvision(BaseModel):
    # A proposal calls it `provision`.
    label: str = Field(validation_alias=AliasChoices("label", "provision"))
    regulation: str = Field("", description="Needed if several of the bank's have that label")
    reason: str = ""


class GivenObjective(BaseModel):
    """Other fields are passed over, so a bank's or a proposal's own can be sent back."""

    id: UUID | None = Field(None, description="Of one to keep. Otherwise its title decides.")
    title: str
    target: int
    provisions: list[GivenProvision | str]


class GivenObjectives(BaseModel):
    objectives: list[GivenObjective]


def set_given(bank: Bank, objectives: Sequence[GivenObjective]) -> list[Objective]:
    """In place of those that it has."""
    labels = _Labels(bank)
    named = {each.id for each in objectives}
    # So that sending a list again keeps the ids that links, filters and placed questions rest on.
    by_title = {_key(o.title): o.uid for o in bank.objectives.all() if o.uid not in named}
    plans = [
        editing.Plan(
            each.title,
            each.target,
            dict(map(labels.source, each.provisions)),
            each.id or by_title.pop(_key(each.title), None),
        )
        for each in objectives
    ]
    return editing.set_objectives(bank, plans)


class _Labels:
    def __init__(self, bank: Bank) -> None:
        self._slugs = sorted(bank.regulations.values_list("slug", flat=True))
        self._provisions: dict[str, dict[str, int]] = {}
        # One that is in force comes last, and so wins over one that had its label before.
        rows = Provision.objects.filter(regulation__banks=bank)
        in_force = rows.filter(chunks__edition__is_current=True)
        for found in (rows, in_force):
            for pk, slug, label in found.values_list("pk", "regulation__slug", "label"):
                self._provisions.setdefault(_key(label), {})[slug] = pk

    def source(self, given: GivenProvision | str) -> tuple[int, str]:
        given = GivenProvision(label=given, regulation="") if isinstance(given, str) else given
        label, slug = given.label[:80], given.regulation
        if slug and slug not in self._slugs:
            known = ", ".join(self._slugs)
            raise NotFound(f"The bank has no regulation {slug[:80]!r}; it has {known}.")
        having = self._provisions.get(_key(given.label), {})
        found = [pk for own, pk in having.items() if slug in ("", own)]
        if not found:
            raise NotFound(f"There is no {label!r} in {slug or ', '.join(self._slugs)}.")
        if len(found) > 1:
            raise Refused(f"{label!r} is in {' and '.join(sorted(having))}; give its regulation.")
        return found[0], given.reason


def _key(text: str) -> str:
    return " ".join(text.casefold().split())
