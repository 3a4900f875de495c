"""The questions that need a person."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from generation.models import QuestionDraft, Revision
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
    findings = [finding.plain() for finding in revision.findings.all()]
    item = InboxItem(
        question=question,
        revision=revision,
        provision_id=question.provision_id,
        reason=reason,
        flagged=any(finding.is_issue or finding.doubts_the_key for finding in findings),
        note=note,
        first_opinion_by=first_opinion_by,
    )
    item.assignee_id = assignments.assignee_for(item, earlier)
    item.save()
    return item


def close(question: QuestionDraft) -> None:
    open_items().filter(question=question).update(closed_at=timezone.now())
