"""How a bank's fills are getting on, and stopping or resuming all the runs of one."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from generation.models import AgentRun, Job, QuestionDraft, Revision
from generation.runs import control
from generation.runs.budget import Budget
from regulations.refusals import Conflict
from review.banks.gaps import UNFINISHED
from review.models import Bank, Objective
from review.models.filling import Fill, FillRun

_FINISHED_SHOWN = 3


@dataclass(frozen=True)
class RunProgress:
    run: AgentRun
    objective: Objective | None
    ordered: int
    delivered: int


@dataclass
class FillProgress:
    fill: Fill
    parts: list[RunProgress] = field(default_factory=list)

    @property
    def ordered(self) -> int:
        return sum(part.ordered for part in self.parts)

    @property
    def delivered(self) -> int:
        return sum(part.delivered for part in self.parts)

    @property
    def is_active(self) -> bool:
        return any(part.run.is_active for part in self.parts)

    @property
    def paused(self) -> list[AgentRun]:
        return [part.run for part in self.parts if part.run.status == AgentRun.Status.PAUSED]

    @property
    def cost_usd(self) -> Decimal | None:
        if any(part.run.cost_usd is None for part in self.parts):
            return None
        return sum((part.run.priced_cost_usd for part in self.parts), Decimal(0))

    @property
    def lead(self) -> AgentRun:
        """The run that speaks for all: who started them and when, and their budget now."""
        return max((part.run for part in self.parts), key=_by_budget)


def of(bank: Bank) -> list[FillProgress]:
    """The unfinished fills and the latest few, newest first."""
    latest = list(bank.fills.order_by("-pk").values_list("pk", flat=True)[:_FINISHED_SHOWN])
    shown = bank.fills.filter(Q(pk__in=latest) | Q(parts__run__status__in=UNFINISHED))
    parts = FillRun.objects.filter(fill__in=shown).order_by("-fill", "pk")
    runs = parts.values("run")
    jobs = Counter(
        dict(Job.objects.filter(run__in=runs).order_by().values_list("run").annotate(Count("pk")))
    )
    kept = Revision.objects.filter(job__run__in=runs).exclude(
        question__status=QuestionDraft.Status.DISCARDED
    )
    made = dict(kept.order_by().values_list("job__run").annotate(Count("question", distinct=True)))
    found: dict[int, FillProgress] = {}
    for part in parts.select_related("fill", "objective", "run__edition", "run__started_by"):
        ordered, delivered = part.run.count or jobs[part.run_id], made.get(part.run_id, 0)
        fill = found.setdefault(part.fill_id, FillProgress(part.fill))
        fill.parts.append(RunProgress(part.run, part.objective, ordered, delivered))
    return list(found.values())


def resume(fill: Fill, budget: Budget, by: str) -> None:
    """A budget is the new total for the whole fill. With none, a spent one is lifted."""
    runs = _unfinished(fill)
    if not any(run.status == AgentRun.Status.PAUSED for run in runs):
        raise Conflict(_("None of these runs is paused."))
    for run in runs:
        if run.status == AgentRun.Status.PAUSED or budget != Budget():
            control.resume(run.pk, budget=budget, by=by)


def cancel(fill: Fill, by: str) -> None:
    for run in _unfinished(fill):
        control.cancel(run.pk, by=by)


def _unfinished(fill: Fill) -> list[AgentRun]:
    return list(AgentRun.objects.filter(fill_part__fill=fill, status__in=UNFINISHED).order_by("pk"))


def _by_budget(run: AgentRun) -> tuple[bool, Decimal, int]:
    """Runs that had ended keep the old one. A budget is only ever raised, or lifted."""
    is_lifted = run.budget_usd is None and run.budget_tokens is None
    return is_lifted, run.budget_usd or Decimal(0), run.budget_tokens or 0
