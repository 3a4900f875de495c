"""What an accepted question costs, by the model that wrote it and the prompts that it had."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.translation import gettext

from generation.config import WRITERS
from generation.drafts import RULES
from generation.journal import CallOutcome
from generation.models import AgentCall, AgentRun, Job, QuestionDraft, Revision
from review.insights.scope import Scope
from review.models import Review

Status = QuestionDraft.Status


@dataclass
class Cost:
    model: str
    prompts: str
    priced_usd: Decimal = Decimal(0)
    has_unpriced_calls: bool = False
    drafts: int = 0
    # In the bank now, however they were accepted.
    accepted: int = 0
    in_bulk: int = 0
    pending: int = 0

    @property
    def usd(self) -> Decimal | None:
        """Unknown is not zero."""
        return None if self.has_unpriced_calls else self.priced_usd

    @property
    def each(self) -> Decimal | None:
        return self._shared_by(self.accepted)

    @property
    def each_at_best(self) -> Decimal | None:
        """If every pending question is accepted."""
        return self._shared_by(self.accepted + self.pending)

    def spend(self, usd: Decimal, unpriced_calls: int) -> None:
        self.priced_usd += usd
        self.has_unpriced_calls |= bool(unpriced_calls)

    def _shared_by(self, questions: int) -> Decimal | None:
        return self.usd / questions if self.usd is not None and questions else None


class _Ledger:
    """A row for each writing model and set of prompts among some runs."""

    def __init__(self, configs: dict[int, dict[str, Any]]) -> None:
        self.writers = {run: _writers(config) for run, config in configs.items()}
        self.prompts = {run: _prompts(config) for run, config in configs.items()}
        self.rows: dict[tuple[str, str], Cost] = {}

    def row(self, run: int, model: str = "") -> Cost:
        writers = self.writers[run]
        key = model if model in writers else writers[0], self.prompts[run]
        return self.rows.setdefault(key, Cost(*key))


def costs(scope: Scope) -> list[Cost]:
    """Of the runs that started in the period, and of what has become of their questions since."""
    chosen = AgentRun.objects.filter(scope.in_period, kind=AgentRun.Kind.GENERATE)
    if scope.regulation:
        chosen = chosen.filter(edition__regulation=scope.regulation)
    if scope.objective:
        chosen = chosen.filter(fill_part__objective=scope.objective)
    elif scope.bank:
        chosen = chosen.filter(fill_part__fill__bank=scope.bank)
    runs = list(chosen.values_list("pk", "config", "priced_cost_usd", "unpriced_calls"))
    ledger = _Ledger({run: config for run, config, *_ in runs})
    mixed = [run for run, models in ledger.writers.items() if len(models) > 1]

    writing = _writing(mixed, {name for _, config, *_ in runs for name in _focuses(config)})
    for run, _, usd, unpriced_calls in runs:
        # Each model bears its own calls, and the critics' by how often it wrote.
        parts = writing.get(run) or {"": (1, Decimal(0))}
        calls, spent = map(sum, zip(*parts.values(), strict=True))
        for model, (own_calls, own_usd) in parts.items():
            share = own_usd + (usd - spent) * own_calls / calls
            ledger.row(run, model).spend(share, unpriced_calls)
    for run, model, usd, unpriced_calls in _improvements():
        if run in ledger.writers:
            ledger.row(run, model).spend(usd, unpriced_calls)

    # Only a run with several writing models needs each question's first wording read.
    plain = QuestionDraft.objects.filter(job__run__in=ledger.writers.keys() - mixed)
    # A range, or SQLite would prefer the unique index to the one that holds the model.
    shared = QuestionDraft.objects.filter(job__run__in=mixed, revisions__number__lt=2)
    for each in (*_outcomes(plain), *_outcomes(shared, "revisions__model")):
        cost = ledger.row(each["job__run"], each.get("revisions__model", ""))
        cost.drafts += each["drafts"]
        cost.accepted += each["accepted"]
        cost.in_bulk += each["in_bulk"]
        cost.pending += each["pending"]
    used = (cost for cost in ledger.rows.values() if cost.drafts or cost.usd != 0)
    return sorted(used, key=lambda cost: (cost.model, cost.prompts))


def _focuses(config: dict[str, Any]) -> list[str]:
    return list(config["brief"]["focuses"])


def _writers(config: dict[str, Any]) -> list[str]:
    models, fallbacks = config["models"], config.get("fallbacks", {})
    roles = {focus if focus in models else WRITERS[0] for focus in _focuses(config)}
    first = {models[role] for role in roles}
    return sorted(first) + sorted({fallbacks[role] for role in roles & fallbacks.keys()} - first)


def _prompts(config: dict[str, Any]) -> str:
    """The versions that the run's calls carry, named where they are later than the first."""
    roles = [role for role, model in config["models"].items() if model != RULES]
    if not roles:
        return gettext("no prompts")
    used = {"standards", "writer", *config["brief"]["types"], *roles}
    versions = sorted(config["prompt_versions"].items())
    later = [f"{name}.v{version}" for name, version in versions if version > 1 and name in used]
    names = ", ".join(later)
    return (
        gettext("%(names)s, other prompts v1") % {"names": names}
        if later
        else gettext("prompts v1")
    )


def _writing(runs: list[int], focuses: set[str]) -> dict[int, dict[str, tuple[int, Decimal]]]:
    """For each run and writing model, the number of its own calls and their cost."""
    calls = AgentCall.objects.filter(job__run__in=runs, role__in=focuses).order_by()
    rows = calls.exclude(outcome=CallOutcome.ERROR).values_list("job__run", "model")
    found: dict[int, dict[str, tuple[int, Decimal]]] = defaultdict(dict)
    for run, model, number, cost in rows.annotate(Count("pk"), Sum("cost_usd")):
        found[run][model] = number, cost or Decimal(0)
    return found


def _improvements() -> Iterator[tuple[int, str, Decimal, int]]:
    """What each cost, after the run and the model that first wrote its question."""
    jobs = Job.objects.filter(run__in=AgentRun.objects.filter(kind=AgentRun.Kind.IMPROVE))
    spent = list(jobs.values_list("input__revision", "run__priced_cost_usd", "run__unpriced_calls"))
    sent = Revision.objects.filter(pk__in=[pk for pk, *_ in spent], question__revisions__number=1)
    rows = sent.values_list("pk", "question__job__run", "question__revisions__model")
    origins = {pk: (run, model) for pk, run, model in rows}
    for revision, usd, unpriced_calls in spent:
        yield *origins[revision], usd, unpriced_calls


def _outcomes(questions: QuerySet[QuestionDraft], *also_by: str) -> Any:
    is_waiting = Q(live=None, status__in=(Status.PENDING, Status.OUTDATED))
    bulk = Scope().reviews().filter(batch__gt=UUID(int=0), action=Review.Action.ACCEPT)
    return questions.values("job__run", *also_by).annotate(
        drafts=Count("pk"),
        accepted=Count("live"),
        in_bulk=Count("pk", filter=Q(live__in=bulk.values("revision"))),
        pending=Count("pk", filter=is_waiting),
    )
