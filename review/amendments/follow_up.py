"""Gives each question its outcome when a text becomes current, or when it arrives too late."""

from datetime import date
from typing import Any

from django.contrib.auth.models import User

from generation.models import QuestionDraft, Revision
from generation.revisions import append_revisions
from regulations import editions
from regulations.lagging import Lags
from regulations.models import Edition
from review import bank, inbox
from review.amendments import anchoring, impact, other_languages, switching
from review.amendments.verdicts import Assessor, Outcome, Verdict, open_effect
from review.models import EditionEvent, Effect, InboxItem
from review.variants import amendments as variants
from review.variants import following
from review.variants.following import FLAGS

Status = QuestionDraft.Status
Reason = InboxItem.Reason


def on_edition_became_current(
    edition: Edition,
    previous: Edition | None,
    user: User | None,
    due: date | None,
    doubt: str,
    **_: Any,
) -> None:
    bank.lock()
    event = switching.record_change(edition, previous, user, due, doubt)
    assessor, lags = Assessor(edition), Lags()
    for question in impact.questions_in_use(edition).select_for_update(of=["self"], no_key=True):
        approved = impact.approved_revision(question)
        outcomes = {}
        for revision in impact.revisions_in_use(question, approved):
            verdict = other_languages.keeping_flags(assessor.verdict(revision), lags)
            outcomes[revision] = _apply(verdict, assessor, event, revision == approved)
        if approved:
            is_outdated = outcomes[approved] == Outcome.OUTDATED
            bank.set_live(question, None if is_outdated else approved)
        if outcome := outcomes.get(question.latest_revision):
            _set_status(question, outcome)
        elif approved and outcomes[approved] == Outcome.OUTDATED:
            _bring_back(question, approved, assessor, event)
        update_inbox(question)
    _reach_variants(assessor, event)
    _reach_other_languages(event)
    bank.note_updated(QuestionDraft.objects.filter(live__effects__event=event))


def catch_up(revision: Revision) -> Effect.Outcome | None:
    """Treats a wording whose text was replaced while it was being written. None if it was not."""
    if (anchor := revision.anchor_or_none()) is None:
        return None
    written_on = anchor.edition
    current = editions.current_beside(written_on)
    if current is None or current == written_on or not written_on.replacements.exists():
        return None
    event, assessor = impact.last_change(current), Assessor(current)
    if event is None:
        return None
    outcome = _apply(assessor.verdict(revision), assessor, event, was_approved=False)
    _set_status(revision.question, outcome)
    return outcome


def update_inbox(question: QuestionDraft) -> None:
    """Opens, changes or closes its item as amendments require, and leaves any other item alone."""
    if question.original_id:
        # `following.settle` does this for a variant.
        return
    item = inbox.open_items().filter(question=question).first()
    reason, latest = item and item.reason, question.latest_revision
    live = Revision.objects.filter(pk=question.live_id or 0).first()
    if question.status == Status.OUTDATED:
        inbox.put(latest, Reason.OUTDATED)
    elif question.status == Status.PENDING:
        if reason in (None, Reason.OUTDATED):
            inbox.put(latest, Reason.NEW, "Its evidence is back in the current text.")
    elif live and open_effect(live):
        if reason != Reason.TO_CONFIRM:
            inbox.put(live, Reason.TO_CONFIRM)
    elif reason in (Reason.OUTDATED, Reason.TO_CONFIRM):
        inbox.close(question)


def _reach_variants(assessor: Assessor, event: EditionEvent) -> None:
    approved = event.effects.filter(was_approved=True).select_related("revision")
    of_originals = {effect.revision.question_id: effect for effect in approved}
    items = inbox.open_items().filter(reason__in=FLAGS, question__original__isnull=False)
    flagged = set(items.values_list("question", flat=True))
    for variant in variants.within_reach(assessor.edition):
        outcomes: set[str] = set()
        for revision, is_approved in variants.revisions_in_use(variant):
            if variants.quotes_from(revision, assessor.edition):
                outcomes.add(_apply(assessor.verdict(revision), assessor, event, is_approved))
            if effect := of_originals.get(variant.original_id or 0):
                variants.inherit(effect, revision, is_approved)
                outcomes.add(effect.outcome)
        # Most are untouched, before and after, and settling each would hold the lock for long.
        was_sound = variant.pk not in flagged and variant.status in (
            Status.ACCEPTED,
            Status.PENDING,
        )
        if not (was_sound and outcomes <= {Outcome.CARRIED_OVER}):
            following.settle(variant.pk)


def _reach_other_languages(event: EditionEvent) -> None:
    for verdict in list(other_languages.verdicts(event.edition, event.previous)):
        original = verdict.revision.question
        effect = _record(verdict, event, verdict.revision.pk == original.live_id)
        update_inbox(original)
        if effect.was_approved:
            for revision, is_approved in variants.heirs(original, event.edition):
                variants.inherit(effect, revision, is_approved)
                following.settle(revision.question_id)


def _apply(
    verdict: Verdict, assessor: Assessor, event: EditionEvent, was_approved: bool
) -> Effect.Outcome:
    question = verdict.revision.question
    if verdict.chunk and verdict.chunk.provision_id != question.provision_id:
        # Two staged texts are each matched with the current one, and may disagree with each other.
        question.provision_id = verdict.chunk.provision_id
        question.save(update_fields=["provision"])
        inbox.open_items().filter(question=question).update(provision=question.provision_id)
    anchoring.reanchor(verdict, assessor)
    _record(verdict, event, was_approved)
    return verdict.outcome


def _record(verdict: Verdict, event: EditionEvent, was_approved: bool) -> Effect:
    return Effect.objects.create(
        event=event,
        revision=verdict.revision,
        outcome=verdict.outcome,
        basis=verdict.basis,
        reasons=[reason.to_json() for reason in verdict.reasons],
        was_approved=was_approved,
    )


def _set_status(question: QuestionDraft, outcome: Effect.Outcome) -> None:
    status = Status.ACCEPTED if question.live_id == question.latest_id else Status.PENDING
    status = Status.OUTDATED if outcome == Outcome.OUTDATED else status
    if question.status != status:
        question.status = status
        question.save(update_fields=["status"])


def _bring_back(
    question: QuestionDraft, approved: Revision, assessor: Assessor, event: EditionEvent
) -> None:
    """Its latest wording was rejected, so the one to update is the one that was in use."""
    question.status = Status.OUTDATED
    copy = append_revisions(question, [approved.draft()], approved.anchor(), author=approved.author)
    anchoring.inherit_dependencies(approved, copy)
    _apply(assessor.verdict(copy), assessor, event, was_approved=False)
