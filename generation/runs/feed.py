"""What one viewer of a run has yet to be told."""

from dataclasses import dataclass
from typing import Any

from generation.models import AgentRun, Job, QuestionDraft
from generation.runs import control, housekeeping, reports, steps
from generation.runs.budget import why_spent

STEPS_AT_ONCE = 500


@dataclass(frozen=True)
class Event:
    name: str
    data: dict[str, Any]
    id: int | None = None


class Feed:
    def __init__(self, run_id: int, last_step: int = 0) -> None:
        self.run_id, self.last_step = run_id, last_step
        self.is_behind = self.has_ended = False

    def news(self) -> list[Event]:
        """Steps first; then, once there are no more of them, the run's progress."""
        # The run is read before its steps, so one that has ended has all of them in place.
        run = AgentRun.objects.select_related("edition__regulation").get(pk=self.run_id)
        found = steps.after(run.pk, self.last_step, STEPS_AT_ONCE)
        events = [Event("step", step, step["number"]) for step in found]
        self.last_step = found[-1]["number"] if found else self.last_step
        self.is_behind = len(found) == STEPS_AT_ONCE
        if self.is_behind:
            return events
        self.has_ended = run.finished_at is not None
        events.append(Event("progress", progress_json(run)))
        if self.has_ended:
            events.append(Event("end", {"status": run.status}))
        return events


def pulse(run_id: int) -> tuple[object, ...]:
    """Cheap to read, and different whenever a feed would have something new to say."""
    run = AgentRun.objects.only("status", "attended_until").get(pk=run_id)
    running = run.jobs.filter(status=Job.Status.RUNNING).count()
    return steps.last_number(run_id), run.status, running, _waits_for_a_worker(run)


def progress_json(run: AgentRun) -> dict[str, Any]:
    counts = reports.question_counts(run)
    running = run.jobs.filter(status=Job.Status.RUNNING).values_list("ordinal", "input__label")
    return {
        **reports.run_json(run),
        "elapsed_seconds": round(reports.elapsed(run), 1),
        "questions": {status: counts[status] for status in QuestionDraft.Status.values},
        "running": [steps.job_json(*job) for job in running],
        "budget_is_spent": bool(why_spent(run)),
        "no_worker": _waits_for_a_worker(run),
        "actions": control.actions(run),
    }


def _waits_for_a_worker(run: AgentRun) -> bool:
    return run.is_active and not run.attended_until and not housekeeping.any_worker_is_alive()
