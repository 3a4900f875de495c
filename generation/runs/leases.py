"""A worker's hold on a job. Its writes count only while it has the lease."""

import uuid
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from generation.models import AgentRun, Job, Step
from generation.runs import control, steps
from regulations.log_context import about


@dataclass(frozen=True)
class Lease:
    run_id: int
    job_id: int
    token: uuid.UUID
    # How people and the log know the run and the job.
    run_uid: uuid.UUID
    ordinal: int

    def logged(self) -> AbstractContextManager[None]:
        return about(run=str(self.run_uid), job=self.ordinal)

    @property
    def job(self) -> QuerySet[Job]:
        """The job if this lease still holds it, and otherwise nothing."""
        return Job.objects.filter(pk=self.job_id, lease_token=self.token)


def duration() -> timedelta:
    return timedelta(seconds=settings.LEASE_SECONDS)


def next_end() -> datetime:
    return timezone.now() + duration()


@transaction.atomic
def claim(job_id: int) -> Lease | None:
    """None if the job is taken, finished or paused: the message was a repeat, or is stale."""
    free = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED, sent_at__isnull=False)
    found = free.values_list("run", "ordinal").first()
    if found is None or not (run := control.lock(found[0])).is_active:
        return None
    run_id, ordinal = found
    token = uuid.uuid4()
    if not free.update(status=Job.Status.RUNNING, lease_token=token, lease_ends=next_end()):
        return None
    AgentRun.objects.filter(pk=run_id).update(status=AgentRun.Status.RUNNING)
    steps.record(run_id, Step.Kind.STARTED, job_id=job_id)
    return Lease(run_id, job_id, token, run.uid, ordinal)


def renew(leases: Iterable[Lease]) -> None:
    # One row at a time, so that this never holds one lock while it waits for another.
    for lease in leases:
        lease.job.update(lease_ends=next_end())


def release(lease: Lease) -> None:
    lease.job.update(status=Job.Status.QUEUED, sent_at=None, lease_token=None, lease_ends=None)
