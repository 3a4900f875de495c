"""Takes what a finished job made into the inbox."""

from typing import Any

from generation import gate
from generation.models import Job, QuestionDraft, Revision
from regulations.models import Edition
from review import approvals, bank, inbox
from review.amendments import follow_up
from review.models import Effect, InboxItem, Review
from review.variants.arrivals import hand_over


def on_job_finished(job: Job, revisions: list[Revision], **_: Any) -> None:
    if job.kind == Job.Kind.TRANSLATE:
        hand_over(job, revisions)
        return
    if job.kind == Job.Kind.IMPROVE:
        _hand_back(job, revisions)
        return
    if not revisions:
        return
    assert job.chunk is not None
    is_current = Edition.objects.filter(pk=job.chunk.edition_id, is_current=True).exists()
    new = []
    for revision in revisions:
        outcome = None if is_current else follow_up.catch_up(revision)
        is_settled = is_current or outcome == Effect.Outcome.CARRIED_OVER
        if outcome == Effect.Outcome.OUTDATED:
            inbox.put(revision, InboxItem.Reason.OUTDATED)
        elif job.run.config["auto_accept_valid"] and is_settled and _may_go_live(revision):
            _accept_automatically(revision)
        else:
            new.append(revision)
    inbox.put_new(new)


def _may_go_live(revision: Revision) -> bool:
    needs_people = approvals.needs_two(revision.question)
    return not needs_people and gate.is_fully_checked(revision.draft().findings)


def _accept_automatically(revision: Revision) -> None:
    question = revision.question
    Review.objects.create(
        revision=revision,
        action=Review.Action.ACCEPT,
        automatic=True,
        comment="Every check passed, and auto_accept_valid was on.",
    )
    question.status = QuestionDraft.Status.ACCEPTED
    question.save(update_fields=["status"])
    bank.set_live(question, revision)


def _hand_back(job: Job, revisions: list[Revision]) -> None:
    question = job.awaiting.select_for_update(no_key=True).first()
    if question is None:
        return
    question.awaited_job = None
    question.save(update_fields=["awaited_job"])
    if revisions:
        note = (
            "The rule-based writer cannot read feedback, so it chose other distractors."
            if job.run.is_rule_based
            else ""
        )
        is_outdated = follow_up.catch_up(revisions[0]) == Effect.Outcome.OUTDATED
        reason = InboxItem.Reason.OUTDATED if is_outdated else InboxItem.Reason.IMPROVED
        inbox.put(revisions[0], reason, note)
        return
    inbox.open_items().filter(question=question).update(note=why_not_improved(job))


def why_not_improved(job: Job) -> str:
    why = " ".join([*job.errors, *job.notes]) or "The run was cancelled."
    return f"It was not {'updated' if job.input.get('amendment') else 'improved'}. {why}"
