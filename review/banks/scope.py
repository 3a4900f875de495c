"""A bank, or one of its objectives, as a filter."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from generation.models import QuestionDraft
from review.banks import membership
from review.banks.filing import Filing, Json
from review.models import Bank, Objective


@dataclass(frozen=True)
class Scope:
    bank: Bank
    objective: Objective | None = None

    def holds(self, question: str = "") -> Q:
        """`question` is the path to the question's fields."""
        if self.objective:
            return membership.in_objective(self.objective, question)
        return membership.in_bank(self.bank, question)

    def numbers(self, questions: QuerySet[QuestionDraft]) -> dict[int, int]:
        """By question, the number of its objective. One that lies outside is missing."""
        numbers = {
            each.pk: number
            for number, each in enumerate(self._objectives, 1)
            if self.objective in (None, each)
        }
        found = membership.objectives_of(self.bank, questions)
        return {pk: numbers[objective] for pk, objective in found.items() if objective in numbers}

    def places(self, questions: QuerySet[QuestionDraft]) -> dict[int, Json]:
        """By question, the fields that its JSON gains. One that lies outside is missing."""
        numbers = self.numbers(questions)
        rows = questions.filter(self.holds()).values_list("pk", "language")
        return {pk: self._filing.fields(numbers[pk], code) for pk, code in rows if pk in numbers}

    @cached_property
    def _objectives(self) -> list[Objective]:
        return list(self.bank.objectives.all())

    @cached_property
    def _filing(self) -> Filing:
        objectives = [(str(each.uid), each.title) for each in self._objectives]
        return Filing(self.bank.slug, self.bank.name, objectives)


def find_scope(bank: str | None, objective: str | None) -> Scope | None:
    """An objective's id is enough to name its bank."""
    found = membership.find_bank(bank) if bank else None
    if objective:
        part = membership.find_objective(objective, found)
        return Scope(part.bank, part)
    return Scope(found) if found else None
