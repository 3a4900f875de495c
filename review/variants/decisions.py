"""What is different about deciding on a variant. Each takes one that its caller has locked."""

from uuid import UUID

from django.contrib.auth.models import User
from django.utils.translation import gettext

from generation.agents.replies import storable
from generation.models import QuestionDraft, Rendering, Revision
from generation.runs.translating import start_translation
from regulations.refusals import Conflict, Refused
from review import approvals, bank
from review.amendments.decisions import anchor_in_current_text, check_same_text, settle
from review.amendments.other_languages import why_behind
from review.amendments.verdicts import open_effect
from review.deciding import Seen, record, same_request, state_of, take
from review.models import InheritedEffect, Review
from review.variants import following, standing

Action = Review.Action


def accept(
    variant: QuestionDraft, seen: Seen, user: User, comment: str, batch: UUID | None
) -> Review:
    """One approval is enough, since the original has had the legal review."""
    revision, live = variant.latest_revision, original_as_seen(variant, seen.original)
    if standing.has_moved_on(revision) and seen.original is None:
        raise Conflict(
            gettext(
                "Its original has changed since it was translated. Read revision %(number)d of "
                'the original, and then send "original_revision": %(number)d.'
            )
            % {"number": live.number}
        )
    if standing.approved_revision(variant) != revision:
        if problem := approvals.why_barred(variant, user, Action.APPROVE):
            raise Conflict(problem)
        return _approve(revision, Action.ACCEPT, seen, user, comment, batch)
    if standing.is_touched(revision):
        return _approve(revision, Action.CONFIRM, seen, user, comment, batch)
    return approvals.approvals_behind(revision)[-1]


def confirm(variant: QuestionDraft, seen: Seen, user: User, comment: str) -> Review:
    """The accepted wording still renders the original, and still holds in its own text."""
    original_as_seen(variant, seen.original)
    if (approved := standing.approved_revision(variant)) is None:
        raise Conflict(
            gettext("This translation has not been accepted, so there is nothing to confirm.")
        )
    if seen.revision not in (approved.number, variant.latest_revision.number):
        raise Conflict(
            gettext("Revision %(number)d is the accepted one now.") % {"number": approved.number}
        )
    if standing.is_touched(approved):
        return _approve(approved, Action.CONFIRM, seen, user, comment)
    if earlier := approved.reviews.standing().filter(action=Action.CONFIRM).last():
        return earlier
    raise Conflict(gettext("Nothing has touched this translation, so there is nothing to confirm."))


def translate_again(
    variant: QuestionDraft, action: Review.Action, seen: Seen, user: User, comment: str
) -> Review:
    """From the original as it is now. An improvement needs feedback; an update does not."""
    if earlier := same_request(variant, action, comment):
        return earlier
    feedback = storable(comment).strip()
    if action == Action.IMPROVE and not feedback:
        raise Refused(gettext("Say what should be improved."))
    if variant.awaited_job and variant.awaited_job.input.get("feedback") == feedback:
        raise Conflict(gettext("It is being translated already."))
    variant = take(seen)
    live = original_as_seen(variant, seen.original)
    if problem := why_behind(live, variant.language):
        raise Conflict(problem)
    review = record(variant.latest_revision, action, user, comment, state_of(variant))
    start_translation([standing.original_of(variant)], variant.language, user, feedback=feedback)
    return review


def take_back(review: Review) -> None:
    """Undoes what a decision said about the original."""
    revision, source = review.revision, review.before.get("source")
    InheritedEffect.objects.filter(confirmation=review).update(confirmation=None)
    if source and source != standing.source_of(revision).pk:
        Rendering.objects.create(revision=revision, source_id=source)
    if review.action == Action.CONFIRM:
        bank.note_updated(QuestionDraft.objects.filter(live=revision))


def original_as_seen(variant: QuestionDraft, number: int | None) -> Revision:
    """The original's live revision. `number` is the one that the person saw, if they said."""
    if (live := standing.original_of(variant).live) is None:
        raise Conflict(
            gettext("Its original is not in the bank. The translation returns when that does.")
        )
    if number not in (None, live.number):
        raise Conflict(
            gettext("Since you opened it, its original has changed. Compare them again.")
        )
    return live


def _approve(
    revision: Revision,
    action: Review.Action,
    seen: Seen,
    user: User,
    comment: str,
    batch: UUID | None = None,
) -> Review:
    variant, source = revision.question, standing.source_of(revision)
    live = original_as_seen(variant, seen.original)
    if problem := standing.mismatch(revision):
        advice = gettext("Edit it, or translate it again.")
        raise Conflict(f"{problem} {advice}")
    check_same_text(seen, revision)
    anchor_in_current_text(revision)
    before = state_of(variant) | {"source": source.pk}
    if source != live:
        Rendering.objects.create(revision=revision, source=live)
    review = record(revision, action, user, comment, before, batch=batch)
    settle(open_effect(revision), review)
    if inherited := standing.open_inheritance(revision):
        inherited.confirmation = review
        inherited.save(update_fields=["confirmation"])
    if following.settle(variant.pk).live_id == before["live"]:
        bank.note_updated(QuestionDraft.objects.filter(pk=variant.pk))
    return review
