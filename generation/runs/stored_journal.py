"""The journal of a job on a worker: each call is stored as soon as it ends."""

import threading
from dataclasses import asdict, fields
from decimal import Decimal

from django.db import transaction
from django.db.models import F, Q

from generation.journal import CallOutcome, CallRecord, Interrupted, Journal
from generation.models import AgentCall, AgentRun, Job, Step
from generation.providers.base import Citation, Usage
from generation.runs import control, steps
from generation.runs.budget import why_spent
from generation.runs.database_thread import in_database
from generation.runs.leases import Lease

# Set when the worker is shutting down, so that jobs stop between calls and are handed back.
stopping = threading.Event()


class StoredJournal(Journal):
    def __init__(self, lease: Lease, job: Job) -> None:
        """Reads the job's earlier calls, so it is made on the database thread."""
        usable = Q(outcome=CallOutcome.OK) | Q(retry=job.retries)
        super().__init__(map(_plain, job.calls.filter(usable).order_by("late", "pk")))
        self.lease = lease
        self.retry = job.retries

    def before_call(self) -> None:
        if stopping.is_set() or not in_database(self._may_call):
            raise Interrupted

    def record(self, call: CallRecord) -> None:
        in_database(self._store, call)
        super().record(call)

    def _may_call(self) -> bool:
        run = AgentRun.objects.filter(
            jobs=self.lease.job_id, jobs__lease_token=self.lease.token
        ).first()
        if run and run.is_active and (reason := why_spent(run)):
            control.pause(run.pk, reason)
            return False
        return bool(run and run.is_active)

    @transaction.atomic
    def _store(self, call: CallRecord) -> None:
        if call.outcome is not CallOutcome.ERROR:
            AgentRun.objects.filter(pk=self.lease.run_id).update(
                calls=F("calls") + 1,
                unpriced_calls=F("unpriced_calls") + int(call.cost_usd is None),
                input_tokens=F("input_tokens") + call.usage.input_tokens,
                output_tokens=F("output_tokens") + call.usage.output_tokens,
                priced_cost_usd=F("priced_cost_usd") + (call.cost_usd or Decimal(0)),
            )
        values = asdict(call)
        stored = AgentCall.objects.create(
            job_id=self.lease.job_id,
            retry=self.retry,
            late=not self.lease.job.exists(),
            **values.pop("usage"),
            **values,
        )
        steps.record(self.lease.run_id, Step.Kind.CALL, job_id=self.lease.job_id, call=stored)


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
