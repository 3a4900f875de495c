"""The journal of a job on a worker: each call is stored as soon as it ends."""

import threading
import time
from dataclasses import asdict, fields
from decimal import Decimal
from functools import lru_cache

from django.db import connection, transaction
from django.db.models import Q

from generation.calling import Caller
from generation.config import AgentConfig, models_in
from generation.journal import CallOutcome, CallRecord, Interrupted, Journal
from generation.models import AgentCall, AgentRun, Job, Step
from generation.providers.base import Citation, Usage
from generation.runs import control, steps, stored_limiter
from generation.runs.budget import why_spent, why_unpriced
from generation.runs.database_thread import in_database_patiently
from generation.runs.leases import Lease

# Set when the worker is shutting down, so that jobs stop between calls and are handed back.
stopping = threading.Event()

# These run for every call, and the ORM takes many times longer to write them than they take to run.
_RUNS, _JOBS = AgentRun._meta.db_table, Job._meta.db_table
_RUN_IF_LEASED = f"""
    SELECT run.status, run.budget_usd IS NOT NULL OR run.budget_tokens IS NOT NULL
    FROM {_JOBS} job JOIN {_RUNS} run ON run.id = job.run_id
    WHERE job.id = %s AND job.lease_token = %s
"""
_ADD_TO_TOTALS = f"""
    UPDATE {_RUNS} SET calls = calls + 1, unpriced_calls = unpriced_calls + %s,
        input_tokens = input_tokens + %s, output_tokens = output_tokens + %s,
        priced_cost_usd = priced_cost_usd + %s
    WHERE id = %s
"""
# Storing a reply reads the run's state, which then serves for the calls that follow at once.
_FRESH_SECONDS = 0.25
_SPENDING = ("budget_usd", "budget_tokens", "priced_cost_usd", "input_tokens", "output_tokens")


def caller_for(lease: Lease, job: Job) -> Caller:
    """On the database thread. A person is waiting for an improvement, so its calls go first."""
    config, journal = AgentConfig.from_frozen(job.run.config), StoredJournal(lease, job)
    return Caller(config, journal, stored_limiter.shared, is_urgent=job.kind == Job.Kind.IMPROVE)


class UnstoredJournal(Journal):
    """For calls that belong to no job. They only stop waiting when the worker stops."""

    def while_waiting(self) -> None:
        if stopping.is_set():
            raise Interrupted


class StoredJournal(Journal):
    def __init__(self, lease: Lease, job: Job) -> None:
        """Reads the job's earlier calls, so it is made on the database thread."""
        usable = Q(outcome=CallOutcome.OK) | Q(retry=job.retries)
        super().__init__(map(_plain, job.calls.filter(usable).order_by("late", "pk")))
        self.lease = lease
        self.retry = job.retries
        self._models = models_in(job.run.config)
        self._clear_until = 0.0

    def before_call(self) -> None:
        is_clear = time.monotonic() < self._clear_until
        if stopping.is_set() or not (is_clear or in_database_patiently(self._may_call)):
            raise Interrupted

    def while_waiting(self) -> None:
        if stopping.is_set() or not _seems_active(self.lease.run_id, int(time.monotonic())):
            self.before_call()

    def record(self, call: CallRecord) -> None:
        tries = 0

        def store() -> None:
            nonlocal tries
            tries += 1
            with transaction.atomic():
                if tries == 1 or not self._is_stored(call):
                    self._store(call)

        in_database_patiently(store)
        super().record(call)

    def _run_if_leased(self) -> tuple[str, bool] | None:
        """Its status, and whether it has a budget."""
        with connection.cursor() as cursor:
            cursor.execute(_RUN_IF_LEASED, [self.lease.job_id, self.lease.token.hex])
            row: tuple[str, bool] | None = cursor.fetchone()
        return row

    def _may_call(self) -> bool:
        status, has_budget = self._run_if_leased() or ("", False)
        if status not in AgentRun.ACTIVE:
            return False
        if has_budget and (reason := self._why_not_affordable()):
            control.pause(self.lease.run_id, reason)
            return False
        return True

    def _why_not_affordable(self) -> str | None:
        run = AgentRun.objects.only(*_SPENDING).get(pk=self.lease.run_id)
        # This worker may lack a price that was known where the run was started.
        return why_spent(run) or (why_unpriced(self._models) if run.budget_usd else None)

    def _is_stored(self, call: CallRecord) -> bool:
        """Whether a try whose connection dropped was committed all the same."""
        # That transaction holds this lock until it has ended, one way or the other.
        control.lock(self.lease.run_id)
        # No two calls of a step take the same time to the nanosecond.
        return AgentCall.objects.filter(
            job=self.lease.job_id, step=call.step, input_hash=call.input_hash, seconds=call.seconds
        ).exists()

    def _store(self, call: CallRecord) -> None:
        usage, run_id = call.usage, self.lease.run_id
        if call.outcome is CallOutcome.ERROR:
            control.lock(run_id)
        else:
            is_unpriced, cost = int(call.cost_usd is None), call.cost_usd or Decimal(0)
            with connection.cursor() as cursor:
                cursor.execute(
                    _ADD_TO_TOTALS,
                    [is_unpriced, usage.input_tokens, usage.output_tokens, cost, run_id],
                )
        values = vars(call) | vars(usage) | {"citations": [asdict(c) for c in call.citations]}
        del values["usage"]
        status, has_budget = self._run_if_leased() or ("", False)
        stored = AgentCall.objects.create(
            job_id=self.lease.job_id, retry=self.retry, late=not status, **values
        )
        steps.append(run_id, Step.Kind.CALL, job_id=self.lease.job_id, call_id=stored.pk)
        is_clear = status in AgentRun.ACTIVE and not has_budget
        self._clear_until = time.monotonic() + _FRESH_SECONDS if is_clear else 0


@lru_cache(maxsize=64)
def _seems_active(run_id: int, second: int) -> bool:
    """All the waiting calls of a run share one look a second."""
    active = AgentRun.objects.filter(pk=run_id, status__in=AgentRun.ACTIVE)
    return in_database_patiently(active.exists)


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
        usage=Usage(**{field.name: getattr(row, field.name) for field in fields(Usage)}),
        cost_usd=row.cost_usd,
        seconds=row.seconds,
        citations=tuple(Citation(**citation) for citation in row.citations),
    )
