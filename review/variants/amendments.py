"""Which variants an amendment reaches: through the text that they quote, or their original's."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from generation.models import QuestionDraft, Revision
from regulations.language import name_of
from regulations.models import Edition
from review import bank
from review.amendments.verdicts import Outcome, Reason
from review.models import Effect, InheritedEffect
from review.variants import standing

Status = QuestionDraft.Status


def within_reach(edition: Edition) -> QuerySet[QuestionDraft]:
    language = edition.language
    variants = QuestionDraft.objects.filter(
        Q(language=language) | Q(text_language=language) | Q(original__text_language=language),
        original__isnull=False,
        provision__regulation=edition.regulation_id,
    )
    details = ("evidence__chunk__edition", "effects__event", "reviews")
    return variants.order_by("provision_id", "pk").prefetch_related(
        *(f"revisions__{detail}" for detail in details)
    )


def revisions_in_use(variant: QuestionDraft) -> Iterator[tuple[Revision, bool]]:
    """Each with whether it is approved. Those that wait for their original's return count too."""
    if approved := standing.approved_revision(variant):
        yield approved, True
    if standing.own_status(variant) == Status.PENDING:
        yield next(each for each in variant.revisions.all() if each.pk == variant.latest_id), False


def quotes_from(revision: Revision, edition: Edition) -> bool:
    """Whether it rests on a text in that edition's language."""
    chunk = revision.anchor_or_none()
    return chunk is not None and chunk.edition.language == edition.language


def heirs(original: QuestionDraft, edition: Edition) -> list[tuple[Revision, bool]]:
    """As `revisions_in_use`, of the variants that follow it when a translation's text changes.

    One that quotes that text has an effect of its own, and follows only to renew or end a flag.
    """
    in_use = (each for one in original.variants.order_by("pk") for each in revisions_in_use(one))
    return [
        (revision, is_approved)
        for revision, is_approved in in_use
        if not quotes_from(revision, edition) or standing.open_inheritance(revision)
    ]


def inherit(effect: Effect, revision: Revision, was_approved: bool) -> None:
    was_flagged = standing.open_inheritance(revision) is not None
    InheritedEffect.objects.create(effect=effect, revision=revision, was_approved=was_approved)
    if effect.outcome == Outcome.TO_CONFIRM or was_flagged:
        bank.note_updated(QuestionDraft.objects.filter(live=revision))


def through_the_original(outcome: str, language: str) -> list[Reason]:
    """What goes before the original's own reasons."""
    if outcome == Outcome.CARRIED_OVER:
        return []
    deed = "outdates" if outcome == Outcome.OUTDATED else "touches"
    return [Reason(f"The change in the {name_of(language)} text {deed} its original.")]


def as_effect(inherited: InheritedEffect) -> Effect:
    """Not stored: for whatever shows the effects on a revision."""
    effect = inherited.effect
    lead = through_the_original(effect.outcome, effect.event.edition.language)
    return Effect(
        event=effect.event,
        revision_id=inherited.revision_id,
        outcome=effect.outcome,
        basis_id=effect.basis_id,
        reasons=[*(reason.to_json() for reason in lead), *effect.reasons],
        was_approved=inherited.was_approved,
        confirmation_id=inherited.confirmation_id,
    )
