"""A bank, or one of its objectives, as a filter; and what it adds to a question's JSON."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet

from generation.models import QuestionDraft
from review.banks import membership
from review.formats.outgoing import shortened
from review.formats.phrases import language_name
from review.models import Bank, Objective

Json = dict[str, Any]


@dataclass(frozen=True)
class Scope:
    bank: Bank
    objective: Objective | None = None

    def holds(self, question: str = "") -> Q:
        """`question` is the path to the question's fields."""
        if self.objective:
            return membership.in_objective(self.objective, question)
        return membership.in_bank(self.bank, question)

    def places(self, questions: QuerySet[QuestionDraft]) -> dict[int, Json]:
        """By question, the fields that its JSON gains. One that lies outside is missing."""
        objectives = membership.objectives_of(self.bank, questions)
        wanted = {self.objective.pk} if self.objective else self._objectives.keys()
        return {
            pk: self._place(objectives[pk], language)
            for pk, language in questions.filter(self.holds()).values_list("pk", "language")
            if objectives.get(pk) in wanted
        }

    def _place(self, objective: int, language: str) -> Json:
        described, heading = self._objectives[objective]
        return {
            "bank": {"slug": self.bank.slug, "name": self.bank.name},
            "objective": described,
            # Language comes before objective, so that no draw below the top mixes languages.
            "bank_category": [self._heading, language_name(language), heading],
        }

    @cached_property
    def _heading(self) -> str:
        return _apart(Bank.objects.values_list("pk", "name")).get(self.bank.pk, self.bank.name)

    @cached_property
    def _objectives(self) -> dict[int, tuple[Json, str]]:
        """A heading has no number, so that a new order leaves a learning system's draws alone."""
        objectives = list(self.bank.objectives.all())
        headings = _apart((each.pk, each.title) for each in objectives)
        return {
            each.pk: ({"id": str(each.uid), "number": n, "title": each.title}, headings[each.pk])
            for n, each in enumerate(objectives, 1)
        }


def find_scope(bank: str | None, objective: str | None) -> Scope | None:
    """An objective's id is enough to name its bank."""
    found = membership.find_bank(bank) if bank else None
    if objective:
        part = membership.find_objective(objective, found)
        return Scope(part.bank, part)
    return Scope(found) if found else None


def _apart(names: Iterable[tuple[int, str]]) -> dict[int, str]:
    """Short enough for a category, and no two alike. The oldest keeps its name."""
    headings, taken = {}, set()
    for pk, name in sorted(names):
        heading, repeat = shortened(name), 1
        while heading.casefold() in taken:
            repeat += 1
            heading = shortened(name, f" ({repeat})")
        taken.add(heading.casefold())
        headings[pk] = heading
    return headings
