"""Has a question count for the objective that it was written for."""

from typing import Any

from generation.models import Job
from review import bank as live_revisions
from review.models import Objective, Placement, Source
from review.models.filling import FillRun


def on_job_finished(job: Job, **_: Any) -> None:
    if job.kind != Job.Kind.WRITE or not job.run.config["brief"].get("objective"):
        return
    if _needs_placing(job):
        live_revisions.lock()
        # The objective may have been removed before the lock was had.
        if objective := _needs_placing(job):
            # Discarded drafts too, since a reviewer may rescue one.
            Placement.objects.bulk_create(
                Placement(bank_id=objective.bank_id, question_id=question, objective=objective)
                for question in job.questions.values_list("pk", flat=True)
            )


def _needs_placing(job: Job) -> Objective | None:
    """Also where its objective is the first of several, since their order can change."""
    part = FillRun.objects.filter(run=job.run_id).select_related("objective").first()
    if not (part and part.objective and job.chunk):
        return None
    sources = Source.objects.filter(
        objective__bank=part.objective.bank_id, provision=job.chunk.provision_id
    )
    is_alone = list(sources.values_list("objective", flat=True)) == [part.objective_id]
    return None if is_alone else part.objective
