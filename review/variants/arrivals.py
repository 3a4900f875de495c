"""Takes what a job has translated into the inbox. No translation is accepted automatically."""

from generation.models import Job, Revision
from review import bank, inbox
from review.amendments import follow_up
from review.models import InboxItem
from review.variants import following


def hand_over(job: Job, revisions: list[Revision]) -> None:
    bank.lock()
    if not revisions:
        note = f"It was not translated again. {why_not_translated(job)}"
        inbox.open_items().filter(question__awaited_job=job).update(note=note)
    job.awaiting.update(awaited_job=None)
    for revision in revisions:
        follow_up.catch_up(revision)
        inbox.put(revision, InboxItem.Reason.TRANSLATED)
        # The original may have changed, or left the bank, while the model was at work.
        following.settle(revision.question_id)


def why_not_translated(job: Job) -> str:
    return " ".join([*job.errors, *job.notes]) or "The run was cancelled."
