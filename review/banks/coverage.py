"""How far a bank is from its targets, by objective and language. Only accepted questions count."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Count, Q, QuerySet

from generation.models import QuestionDraft
from review.models import Bank, Objective, Placement, Source

Status = QuestionDraft.Status
_IS_BEING_UPDATED = Q(status=Status.OUTDATED, awaited_job__isnull=False)
_COUNTS = {
    "accepted": Count("live"),
    "waiting": Count("pk", filter=Q(live=None) & (Q(status=Status.PENDING) | _IS_BEING_UPDATED)),
    "outdated": Count("pk", filter=Q(live=None, status=Status.OUTDATED, awaited_job=None)),
}


@dataclass
class ObjectiveCoverage:
    """The counts are by language code. A question is in at most one of them."""

    objective: Objective
    accepted: Counter[str] = field(default_factory=Counter)
    # For a reviewer, or for a model that is improving or updating it.
    waiting: Counter[str] = field(default_factory=Counter)
    # An amendment took it out of use, so it leaves a gap until it is updated.
    outdated: Counter[str] = field(default_factory=Counter)

    def short(self, language: str) -> int:
        """How many more must be accepted."""
        return max(0, self.objective.target - self.accepted[language])

    def missing(self, language: str) -> int:
        """How many more must be written, if all that wait are accepted."""
        return max(0, self.short(language) - self.waiting[language])

    def figures(self, language: str) -> dict[str, int]:
        counted = {name: getattr(self, name)[language] for name in _COUNTS}
        return counted | {"missing": self.missing(language)}


@dataclass
class Coverage:
    bank: Bank
    objectives: list[ObjectiveCoverage]

    @property
    def target(self) -> int:
        """In each language."""
        return sum(each.objective.target for each in self.objectives)

    @property
    def is_complete(self) -> bool:
        return self.target > 0 and not any(map(self.short, self.bank.languages))

    def short(self, language: str) -> int:
        """One objective's surplus makes up for no other's gap."""
        return sum(each.short(language) for each in self.objectives)

    def missing(self, language: str) -> int:
        return sum(each.missing(language) for each in self.objectives)

    def figures(self, language: str) -> dict[str, int]:
        rows = [each.figures(language) for each in self.objectives]
        return {name: sum(row[name] for row in rows) for name in (*_COUNTS, "missing")}

    def to_json(self) -> dict[str, Any]:
        codes = self.bank.languages
        return {
            "target": self.target,
            "complete": self.is_complete,
            "languages": {code: self.figures(code) for code in codes},
            "objectives": [
                {
                    "id": str(each.objective.uid),
                    "title": each.objective.title,
                    "target": each.objective.target,
                    "languages": {code: each.figures(code) for code in codes},
                }
                for each in self.objectives
            ],
        }


def of(bank: Bank) -> Coverage:
    return of_each([bank])[0]


def of_each(banks: Sequence[Bank]) -> list[Coverage]:
    """It follows `membership`, with the same few queries however many banks there are."""
    if not banks:
        return []
    found = {bank.pk: Coverage(bank, []) for bank in banks}
    rows = {}
    for objective in Objective.objects.filter(bank__in=banks):
        objective.bank = found[objective.bank_id].bank
        rows[objective.pk] = ObjectiveCoverage(objective)
        found[objective.bank_id].objectives.append(rows[objective.pk])
    for objective_id, language, counts, sign in _shares(banks):
        # An objective may have been added since they were read.
        if (row := rows.get(objective_id)) and language in row.objective.bank.languages:
            for name in _COUNTS:
                getattr(row, name)[language] += sign * counts[name]
    return list(found.values())


def _shares(banks: Sequence[Bank]) -> Iterator[tuple[int, str, dict[str, Any], int]]:
    """Counts by provision, which an index answers alone, and then moves the placed questions."""
    sources = Source.objects.filter(objective__bank__in=banks)
    last_first = sources.order_by("-objective__position", "-objective")
    firsts: dict[int, dict[int, int]] = defaultdict(dict)
    for provision, bank, first in last_first.values_list(
        "provision", "objective__bank", "objective"
    ):
        firsts[provision][bank] = first
    questions = QuestionDraft.objects.all()
    for row in _counted(questions.filter(provision__in=sources.values("provision"))):
        for first in firsts[row["provision"]].values():
            yield first, row["language"], row, 1
    if not Placement.objects.filter(bank__in=banks).exists():
        return
    for path in ("placements", "original__placements"):
        placed = questions.filter(**{f"{path}__bank__in": banks})
        for row in _counted(placed, f"{path}__bank", f"{path}__objective"):
            if left := firsts[row["provision"]].get(row[f"{path}__bank"]):
                yield left, row["language"], row, -1
            if joined := row[f"{path}__objective"]:
                yield joined, row["language"], row, 1


def _counted(questions: QuerySet[QuestionDraft], *also_by: str) -> Any:
    return questions.values("provision", "language", *also_by).annotate(**_COUNTS)
