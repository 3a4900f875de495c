"""Stores model calls, and reads them back.

Replies come in bursts. Those of one run that wait for the database thread are committed together,
so the busier a worker is, the less each costs. The SQL is written out, since the ORM takes many
times longer to build it than it takes to run.
"""

import threading
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, fields
from decimal import Decimal
from typing import Self
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from generation import quick_rows
from generation.journal import CallOutcome, CallRecord
from generation.models import AgentCall, AgentRun, Job
from generation.providers.base import Citation, Usage
from generation.runs import control, steps
from generation.runs.database_thread import in_database_patiently, is_outage
from generation.runs.leases import Lease

_RUNS, _JOBS = AgentRun._meta.db_table, Job._meta.db_table
_LEASES = f"""
    SELECT job.lease_token, run.status, run.budget_usd IS NOT NULL OR run.budget_tokens IS NOT NULL
    FROM {_JOBS} job JOIN {_RUNS} run ON run.id = job.run_id
"""
_ADD_TO_TOTALS = f"""
    UPDATE {_RUNS} SET calls = calls + %s, unpriced_calls = unpriced_calls + %s,
        input_tokens = input_tokens + %s, output_tokens = output_tokens + %s,
        priced_cost_usd = priced_cost_usd + %s
    WHERE id = %s
"""


@dataclass(frozen=True)
class RunState:
    is_active: bool
    has_budget: bool
    seen_at: float = field(default_factory=time.monotonic)

    @classmethod
    def of(cls, run: AgentRun) -> Self:
        return cls(run.is_active, run.budget_usd is not None or run.budget_tokens is not None)


@dataclass(eq=False)
class _Entry:
    lease: Lease
    retry: int
    call: CallRecord
    is_stored: bool = False
    # As storing found it. None if the lease was lost.
    run: RunState | None = None


# Those that nothing has tried to store yet.
_waiting: list[_Entry] = []
_waiting_lock = threading.Lock()


def store(lease: Lease, retry: int, call: CallRecord) -> RunState | None:
    """Returns once the call is committed, with the run's state if the lease still holds."""
    entry = _Entry(lease, retry, call)
    with _waiting_lock:
        _waiting.append(entry)
    in_database_patiently(_see_to, entry)
    return entry.run


def usable(job: Job) -> list[CallRecord]:
    """The job's earlier calls. A retry keeps only the good replies of the tries before it."""
    rows = job.calls.filter(Q(outcome=CallOutcome.OK) | Q(retry=job.retries))
    return list(map(_plain, rows.order_by("late", "pk")))


def runs_if_leased(leases: Sequence[Lease]) -> dict[UUID, RunState]:
    """By the token that each of their jobs has now."""
    job_ids = [lease.job_id for lease in leases]
    with connection.cursor() as cursor:
        cursor.execute(f"{_LEASES} WHERE job.id IN ({quick_rows.places(job_ids)})", job_ids)
        return {
            UUID(str(token)): RunState(status in AgentRun.ACTIVE, bool(has_budget))
            for token, status, has_budget in cursor.fetchall()
            if token
        }


def _see_to(entry: _Entry) -> None:
    if batch := _take_waiting(entry):
        try:
            _commit(batch)
        except Exception as error:
            # One call may be at fault, so each is now tried by itself.
            if is_outage(error) or len(batch) == 1:
                raise
    if not entry.is_stored:
        _commit([entry], is_repeat=True)


def _take_waiting(entry: _Entry) -> list[_Entry]:
    """It and the others of its run; none if it has been tried before."""
    with _waiting_lock:
        if entry not in _waiting:
            return []
        batch = [each for each in _waiting if each.lease.run_id == entry.lease.run_id]
        _waiting[:] = [each for each in _waiting if each.lease.run_id != entry.lease.run_id]
    return batch


def _commit(batch: list[_Entry], *, is_repeat: bool = False) -> None:
    with transaction.atomic():
        if not (is_repeat and _was_committed(batch[0])):
            _write(batch)
    for entry in batch:
        entry.is_stored = True


def _was_committed(entry: _Entry) -> bool:
    """A try whose connection dropped may have been, all the same."""
    # That transaction holds this lock until it has ended, one way or the other.
    control.lock(entry.lease.run_id)
    call = entry.call
    # No two calls of a step take the same time to the nanosecond.
    return AgentCall.objects.filter(
        job=entry.lease.job_id, step=call.step, input_hash=call.input_hash, seconds=call.seconds
    ).exists()


def _write(batch: list[_Entry]) -> None:
    run_id = batch[0].lease.run_id
    # This also locks the run, which the leases and the steps' numbers need.
    _add_to_totals(run_id, [e.call for e in batch if e.call.outcome is not CallOutcome.ERROR])
    runs = runs_if_leased([entry.lease for entry in batch])
    for entry in batch:
        entry.run = runs.get(entry.lease.token)
    steps.append_calls(run_id, quick_rows.insert(AgentCall, map(_row, batch)))


def _add_to_totals(run_id: int, answered: list[CallRecord]) -> None:
    totals = [
        len(answered),
        sum(call.cost_usd is None for call in answered),
        sum(call.usage.input_tokens for call in answered),
        sum(call.usage.output_tokens for call in answered),
        sum(call.cost_usd or Decimal(0) for call in answered),
    ]
    with connection.cursor() as cursor:
        cursor.execute(_ADD_TO_TOTALS, [*totals, run_id])


def _row(entry: _Entry) -> quick_rows.Row:
    row = vars(entry.call) | vars(entry.call.usage)
    del row["usage"]
    return row | {
        "citations": list(map(asdict, entry.call.citations)),
        "job_id": entry.lease.job_id,
        "retry": entry.retry,
        "late": entry.run is None,
        "created_at": timezone.now(),
    }


def _plain(row: AgentCall) -> CallRecord:
    return CallRecord(
        role=row.role,
        step=row.step,
        input_hash=row.input_hash,
        model=row.model,
        prompt_version=row.prompt_version,
        prompt=row.prompt,
        reply=row.reply,
        outcome=CallOutcome(row.outcome),
        problem=row.problem,
        usage=Usage(**{each.name: getattr(row, each.name) for each in fields(Usage)}),
        cost_usd=row.cost_usd,
        seconds=row.seconds,
        citations=tuple(Citation(**citation) for citation in row.citations),
    )
