"""The questions that need a person."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from generation.checks.findings import Outcome
from generation.models import Finding, QuestionDraft, Revision
from review import assignments
from review.models import InboxItem


def open_items() -> QuerySet[InboxItem]:
    return InboxItem.objects.filter(closed_at=None)


def waiting() -> QuerySet[InboxItem]:
    """Clean questions first, each provision's together. Those being improved step aside."""
    # As a range, which the index answers; "is not null" makes SQLite read every question.
    improving = QuestionDraft.objects.filter(awaited_job__gt=0)
    return open_items().exclude(question__in=improving).order_by("flagged", "provision", "question")


def put(
    revision: Revision,
    reason: InboxItem.Reason,
    note: str = "",
    first_opinion_by: User | None = None,
) -> InboxItem:
    question = revision.question
    earlier = open_items().filter(question=question).first()
    close(question)
    [item] = _items([revision], reason)
    item.note, item.first_opinion_by = note, first_opinion_by
    item.assignee_id = assignments.assignee_for(item, earlier, assignments.Rulebook())
    item.save()
    return item


def put_new(revisions: Sequence[Revision]) -> None:
    """For questions that have never been in the inbox."""
    items, book = _items(revisions, InboxItem.Reason.NEW), assignments.Rulebook()
    for item in items:
        item.assignee_id = assignments.assignee_for(item, None, book)
    InboxItem.objects.bulk_create(items)


def _items(revisions: Sequence[Revision], reason: InboxItem.Reason) -> list[InboxItem]:
    failed = Finding.objects.filter(revision__in=revisions, outcome=Outcome.FAILED.value)
    findings = [(row.revision_id, row.plain()) for row in failed]
    flagged = {pk for pk, finding in findings if finding.is_issue or finding.doubts_the_key}
    return [
        InboxItem(
            question=revision.question,
            revision=revision,
            provision_id=revision.question.provision_id,
            reason=reason,
            flagged=revision.pk in flagged,
        )
        for revision in revisions
    ]


def close(question: QuestionDraft) -> None:
    open_items().filter(question=question).update(closed_at=timezone.now())
