"""What every decision shares: the question as it was seen, its lock, and the record."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext

from generation.agents.replies import storable
from generation.models import QuestionDraft, Revision
from generation.runs import control
from regulations.models import Chunk
from regulations.refusals import Conflict, Refused
from review import bank, inbox
from review.models import Review
from review.people import name_on_record
from review.stored_names import in_words

MAX_COMMENT_LENGTH = 4000


@dataclass(frozen=True)
class Seen:
    """The question as the person had it in front of them."""

    question_id: int
    revision: int
    status: str | None = None
    # The id of the edition that its evidence was shown in.
    edition: str | None = None
    # For a variant: the number of the original's revision that stood beside it.
    original: int | None = None


def lock(seen: Seen) -> QuestionDraft:
    bank.lock()
    return QuestionDraft.objects.select_for_update(no_key=True).get(pk=seen.question_id)


def take(seen: Seen) -> QuestionDraft:
    question = lock(seen)
    latest = question.latest_revision.number
    if latest != seen.revision:
        raise Conflict(
            gettext("Revision %(revision)s is not the latest; revision %(latest)s is.")
            % {"revision": seen.revision, "latest": latest}
        )
    if seen.status and seen.status != question.status:
        raise Conflict(
            gettext("Since you opened it, this question has become %(status)s.")
            % {"status": in_words(question.status)}
        )
    # This decision overtakes any improvement under way.
    stop_waiting(question)
    return question


def stop_waiting(question: QuestionDraft) -> None:
    if question.awaited_job:
        transaction.on_commit(partial(control.cancel_job, question.awaited_job.pk))
        question.awaited_job = None
        question.save(update_fields=["awaited_job"])


def close(question: QuestionDraft, status: QuestionDraft.Status) -> None:
    question.status = status
    question.save(update_fields=["status"])
    inbox.close(question)


def same_request(question: QuestionDraft, action: Review.Action, comment: str) -> Review | None:
    """The same request again is a repeat, and must not be paid for twice."""
    requests = (Review.Action.IMPROVE, Review.Action.UPDATE)
    last = question.latest_revision.reviews.filter(action__in=requests).last()
    is_same = last and (last.action, last.comment) == (action, storable(comment).strip())
    return last if question.awaited_job and is_same else None


def text_for(question: QuestionDraft) -> Chunk | None:
    """What a new wording must be proved from: the current text, if it has the provision."""
    chunks = Chunk.objects.filter(provision=question.provision_id, edition__is_current=True)
    chunk = chunks.filter(edition__language=question.text_language).first()
    return chunk if chunk and chunk.units else question.latest_revision.anchor_or_none()


def state_of(question: QuestionDraft) -> dict[str, Any]:
    """Taken before a decision changes anything, so that it can be undone."""
    return {
        "status": question.status,
        "provision": question.provision_id,
        "latest": question.latest_id,
        "live": question.live_id,
        "discard_reason": question.discard_reason,
        "twin": question.twin_id,
        "item": inbox.open_items().filter(question=question).values_list("pk", flat=True).first(),
    }


def record(
    revision: Revision,
    action: Review.Action,
    user: User,
    comment: str,
    before: dict[str, Any] | None = None,
    **marks: Any,
) -> Review:
    if len(comment) > MAX_COMMENT_LENGTH:
        raise Refused(
            gettext("Keep the comment to %(limit)s characters.")
            % {"limit": f"{MAX_COMMENT_LENGTH:,}"}
        )
    return Review.objects.create(
        revision=revision,
        action=action,
        reviewer=user,
        reviewer_name=name_on_record(user),
        comment=storable(comment).strip(),
        before=before or {},
        **marks,
    )
