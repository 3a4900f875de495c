"""What an accepted question costs, by the model that wrote it and the prompts that it had."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from generation.config import WRITERS
from generation.drafts import RULES
from generation.journal import CallOutcome
from generation.models import AgentCall, AgentRun, QuestionDraft
from review.insights.scope import Scope

Status = QuestionDraft.Status


@dataclass
class Cost:
    model: str
    prompts: str
    priced_usd: Decimal = Decimal(0)
    has_unpriced_calls: bool = False
    drafts: int = 0
    accepted: int = 0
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

    def _shared_by(self, questions: int) -> Decimal | None:
        return self.usd / questions if self.usd is not None and questions else None


def costs(scope: Scope) -> list[Cost]:
    """Of the runs that started in the period, and of what has become of their questions."""
    chosen = AgentRun.objects.filter(scope.in_period).exclude(kind=AgentRun.Kind.AUDIT)
    if scope.regulation:
        chosen = chosen.filter(edition__regulation=scope.regulation)
    runs = list(chosen.values("pk", "config", "priced_cost_usd", "unpriced_calls"))
    writers = {run["pk"]: _writers(run["config"]) for run in runs}
    prompts = {run["pk"]: _prompts(run["config"]) for run in runs}
    mixed = [pk for pk, models in writers.items() if len(models) > 1]
    found: dict[tuple[str, str], Cost] = {}

    def row(run: int, model: str) -> Cost:
        return found.setdefault((model, prompts[run]), Cost(model, prompts[run]))

    writing = _writing(mixed)
    for run in runs:
        parts = writing.get(run["pk"]) or {writers[run["pk"]][0]: (1, Decimal(0))}
        calls, spent = map(sum, zip(*parts.values(), strict=True))
        for model, (own_calls, own_cost) in parts.items():
            cost = row(run["pk"], model)
            cost.priced_usd += own_cost + (run["priced_cost_usd"] - spent) * own_calls / calls
            cost.has_unpriced_calls |= bool(run["unpriced_calls"])

    # Only a run with several writing models needs each question's wording read.
    plain = _outcomes(chosen.exclude(pk__in=mixed))
    for each in (*plain, *_outcomes(chosen.filter(pk__in=mixed), "latest__model")):
        if models := writers.get(each["job__run"]):
            cost = row(each["job__run"], each.get("latest__model") or models[0])
            cost.drafts += each["drafts"]
            cost.accepted += each["accepted"]
            cost.pending += each["pending"]
    used = (cost for cost in found.values() if cost.drafts or cost.usd != 0)
    return sorted(used, key=lambda cost: (cost.model, cost.prompts))


def _writers(config: dict[str, Any]) -> list[str]:
    models = config["models"]
    focuses = config["brief"]["focuses"] or WRITERS
    return sorted({models.get(focus, models[WRITERS[0]]) for focus in focuses})


def _prompts(config: dict[str, Any]) -> str:
    """The versions that the run's calls carry, named where they are later than the first."""
    roles = [role for role, model in config["models"].items() if model != RULES]
    if not roles:
        return "no prompts"
    used = {"standards", "writer", *config["brief"]["types"], *roles}
    versions = sorted(config["prompt_versions"].items())
    later = [f"{name}.v{version}" for name, version in versions if version > 1 and name in used]
    return f"{', '.join(later)}, other prompts v1" if later else "all prompts v1"


def _writing(runs: list[int]) -> dict[int, dict[str, tuple[int, Decimal]]]:
    """For each run and writing model, the number of its own calls and their cost."""
    calls = AgentCall.objects.filter(job__run__in=runs, step__endswith="/writer").order_by()
    rows = calls.exclude(outcome=CallOutcome.ERROR).values_list("job__run", "model")
    found: dict[int, dict[str, tuple[int, Decimal]]] = defaultdict(dict)
    for run, model, number, cost in rows.annotate(Count("pk"), Sum("cost_usd")):
        found[run][model] = number, cost or Decimal(0)
    return found


def _outcomes(runs: QuerySet[AgentRun], *also_by: str) -> Any:
    questions = QuestionDraft.objects.filter(job__run__in=runs)
    is_waiting = Q(live=None, status__in=(Status.PENDING, Status.OUTDATED))
    return questions.values("job__run", *also_by).annotate(
        drafts=Count("pk"), accepted=Count("live"), pending=Count("pk", filter=is_waiting)
    )
