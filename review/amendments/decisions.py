"""A person's decisions on a question that an amendment has touched."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext

from generation.models import QuestionDraft, Revision
from generation.runs.reworking import start_update
from regulations import editions
from regulations.refusals import Conflict, Refused
from review import approvals, bank, stored_names
from review.amendments import anchoring, follow_up
from review.amendments.other_languages import why_behind
from review.amendments.verdicts import Assessor, Outcome, in_words, open_effect
from review.deciding import Seen, lock, record, same_request, state_of, take, text_for
from review.models import Effect, Review

Status = QuestionDraft.Status


@transaction.atomic
def confirm(seen: Seen, user: User, comment: str = "") -> Review:
    """The accepted revision still holds, though the law around it has changed."""
    question = lock(seen)
    live = question.live
    if live is None:
        raise Conflict(
            gettext("This question is %(status)s, so there is nothing to confirm.")
            % {"status": stored_names.in_words(question.status)}
        )
    if seen.revision not in (live.number, question.latest_revision.number):
        raise Conflict(
            gettext("Revision %(number)s is the one in the bank now.") % {"number": live.number}
        )
    effect = open_effect(live)
    if effect is None:
        last = live.effects.last()
        if last and last.confirmation:
            return last.confirmation
        raise Conflict(
            gettext("No amendment has touched this question, so there is nothing to confirm.")
        )
    check_same_text(seen, live)
    review = settle(effect, record(live, Review.Action.CONFIRM, user, comment, state_of(question)))
    bank.note_updated(QuestionDraft.objects.filter(pk=question.pk))
    if question.status != Status.OUTDATED:
        follow_up.update_inbox(question)
    return review


@transaction.atomic
def update(seen: Seen, user: User, comment: str = "") -> Review:
    """Sends a question that an amendment has touched through the refiner and the critics."""
    question = lock(seen)
    if earlier := same_request(question, Review.Action.UPDATE, comment):
        return earlier
    question = take(seen)
    approvals.check_may_reword(question, user)
    revision, chunk = question.latest_revision, text_for(question)
    effect = open_effect(revision)
    if effect is None or chunk is None:
        raise Conflict(
            gettext("No amendment has touched this wording, so there is nothing to update.")
        )
    if not chunk.edition.is_current:
        raise Refused(
            gettext(
                "The current text has nothing in place of %(label)s, so there is nothing to update "
                "the question for. Reject it."
            )
            % {"label": chunk.label}
        )
    if effect.outcome == Outcome.TO_CONFIRM and (problem := why_behind(revision)):
        raise Conflict(problem)
    review = record(revision, Review.Action.UPDATE, user, comment, state_of(question))
    near, amendment = anchoring.offsets_in(revision, chunk), in_words(effect)
    question.awaited_job = start_update(question, chunk, near, amendment, review.comment, user)
    question.save(update_fields=["awaited_job"])
    return review


def anchor_in_current_text(revision: Revision) -> None:
    """A wording may be on a staged text, or have been rejected before the last amendment."""
    if (anchor := revision.anchor_or_none()) is None:
        return
    edition = anchor.edition
    if edition.is_current and not open_effect(revision):
        return
    if current := editions.current_beside(edition):
        assessor = Assessor(current)
        verdict = assessor.verdict(revision)
        if verdict.outcome != Outcome.OUTDATED:
            anchoring.reanchor(verdict, assessor)
            return
    raise Conflict(
        gettext(
            "Its evidence is not in the regulation's current text. Update or edit it for that "
            "text, or make the edition that it was written on current."
        )
    )


def check_same_text(seen: Seen, revision: Revision) -> None:
    if not seen.edition or not open_effect(revision):
        return
    if seen.edition != str(revision.anchor().edition.uid):
        raise Conflict(
            gettext("Since you opened it, the law has been amended. Look at what has changed.")
        )


def settle(effect: Effect | None, review: Review) -> Review:
    if effect:
        effect.confirmation = review
        effect.save(update_fields=["confirmation"])
    return review
