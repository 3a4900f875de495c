"""Runs that were ordered together. They have one budget, and one run's concurrency between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Sum

from generation.models import AgentRun
from generation.runs import dispatch

# A key of a run's config: the ids of the others in its group.
OTHERS = "grouped_with"


@dataclass(frozen=True)
class Spending:
    usd: Decimal
    tokens: int


def join(runs: Sequence[AgentRun]) -> None:
    """In the transaction that saves them, each with the whole budget. Joining again regroups."""
    if len(runs) < 2:
        return
    sizes = [run.count or run.jobs.count() for run in runs]
    whole = max(map(_concurrency_alone, runs))
    for run, size in zip(runs, sizes, strict=True):
        run.config[OTHERS] = [other.pk for other in runs if other != run]
        run.config.pop(dispatch.GROWS_WITH_WORKERS, None)
        run.config["group_concurrency"] = whole
        # By size, so that they end at about the same time.
        run.concurrency = max(1, whole * size // max(1, sum(sizes)))
    AgentRun.objects.bulk_update(runs, ["config", "concurrency"])


def with_others(run: AgentRun) -> list[AgentRun]:
    """It comes first."""
    return [run, *AgentRun.objects.filter(pk__in=run.config.get(OTHERS, [])).order_by("pk")]


def spending(run: AgentRun) -> Spending:
    """What counts against its budget."""
    usd, tokens = run.priced_cost_usd, run.input_tokens + run.output_tokens
    if others := run.config.get(OTHERS):
        theirs = AgentRun.objects.filter(pk__in=others).aggregate(
            usd=Sum("priced_cost_usd"), tokens=Sum("input_tokens") + Sum("output_tokens")
        )
        usd, tokens = usd + theirs["usd"], tokens + int(theirs["tokens"])
    return Spending(usd, tokens)


def _concurrency_alone(run: AgentRun) -> int:
    if run.config.get(dispatch.GROWS_WITH_WORKERS):
        return dispatch.fit_for_workers(run.concurrency)
    return int(run.config.get("group_concurrency", run.concurrency))
