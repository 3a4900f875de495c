"""Which questions a change of the current text would affect, or did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from generation.models import QuestionDraft, Revision
from regulations import editions
from regulations.lagging import Lags
from regulations.models import Edition
from review.amendments import other_languages
from review.amendments.verdicts import Assessor, Outcome, Reason, open_effect, reasons_of
from review.models import EditionEvent, Effect, InheritedEffect, Review
from review.variants import amendments as variants

Status = QuestionDraft.Status
_REFUSING = (Review.Action.REJECT, Review.Action.WITHDRAW)


@dataclass(frozen=True)
class Row:
    revision: Revision
    outcome: Effect.Outcome
    was_approved: bool
    pinpoints: str
    reasons: Sequence[Reason]
    confirmation: Review | None = None


def expected(edition: Edition) -> list[Row]:
    assessor, lags, rows = Assessor(edition), Lags(), []
    for question in questions_in_use(edition):
        approved = approved_revision(question)
        for revision in revisions_in_use(question, approved):
            verdict = other_languages.keeping_flags(assessor.verdict(revision), lags)
            places = _pinpoints(revision, verdict.basis.pk)
            rows.append(
                Row(revision, verdict.outcome, revision == approved, places, verdict.reasons)
            )
    of_originals = {row.revision.question_id: row for row in rows if row.was_approved}
    for variant in variants.within_reach(edition):
        for revision, is_approved in variants.revisions_in_use(variant):
            if variants.quotes_from(revision, edition):
                verdict = assessor.verdict(revision)
                places = _pinpoints(revision, verdict.basis.pk)
                rows.append(Row(revision, verdict.outcome, is_approved, places, verdict.reasons))
            if row := of_originals.get(variant.original_id or 0):
                rows.append(_inherited(row, edition, revision, is_approved))
    return _worst_of_each([*rows, *_in_other_languages(edition)])


def recorded(event: EditionEvent) -> list[Row]:
    effects = event.effects.select_related("revision__question", "confirmation")
    rows = {
        effect.pk: Row(
            effect.revision,
            Outcome(effect.outcome),
            effect.was_approved,
            _pinpoints(effect.revision, effect.basis_id),
            reasons_of(effect),
            effect.confirmation,
        )
        for effect in effects.prefetch_related("revision__evidence__chunk")
    }
    heirs = InheritedEffect.objects.filter(effect__event=event)
    inherited = [
        _inherited(rows[h.effect_id], event.edition, h.revision, h.was_approved, h.confirmation)
        for h in heirs.select_related("revision__question", "confirmation")
    ]
    return _worst_of_each([*rows.values(), *inherited])


def counts(rows: Sequence[Row]) -> dict[str, int]:
    """A question with two wordings in use counts once, by the accepted one."""
    ordered = sorted(rows, key=lambda row: row.was_approved)
    found = Counter({row.revision.question_id: row.outcome for row in ordered}.values())
    return {outcome.value: found[outcome] for outcome in Outcome}


def last_change(edition: Edition) -> EditionEvent | None:
    """When this text last became current."""
    return edition.events.filter(action=EditionEvent.Action.MADE_CURRENT).last()


def questions_in_use(edition: Edition) -> QuerySet[QuestionDraft]:
    """Without variants, which also follow their originals."""
    questions = QuestionDraft.objects.filter(
        Q(live__isnull=False) | Q(status__in=[Status.PENDING, Status.OUTDATED]),
        provision__regulation=edition.regulation_id,
        text_language=edition.language,
        original=None,
    )
    details = ("revisions__evidence__chunk__edition", "revisions__effects__event")
    return questions.order_by("provision_id", "pk").prefetch_related(*details)


def approved_revision(question: QuestionDraft) -> Revision | None:
    """The one in the bank, or the one that nothing but an amendment keeps out of it."""
    revisions = list(question.revisions.all())
    if question.live_id:
        live = next(each for each in revisions if each.pk == question.live_id)
        # An imported wording stays in the bank, on no text, while its link waits for review.
        return live if live.anchor_or_none() else None
    for revision in reversed(revisions):
        effect = open_effect(revision)
        if effect and effect.was_approved and effect.outcome == Outcome.OUTDATED:
            since = Review.objects.standing().filter(
                revision__question=question, created_at__gt=effect.event.created_at
            )
            is_overtaken = since.filter(action__in=[*_REFUSING, Review.Action.ACCEPT]).exists()
            return None if is_overtaken else revision
    return None


def revisions_in_use(question: QuestionDraft, approved: Revision | None) -> list[Revision]:
    latest = next(each for each in question.revisions.all() if each.pk == question.latest_id)
    is_waiting = question.status in (Status.PENDING, Status.OUTDATED) and latest != approved
    return [*([approved] if approved else []), *([latest] if is_waiting else [])]


def _in_other_languages(edition: Edition) -> Iterator[Row]:
    for verdict in other_languages.verdicts(edition, editions.current_beside(edition)):
        revision, original = verdict.revision, verdict.revision.question
        is_live, places = revision.pk == original.live_id, _pinpoints(revision, verdict.basis.pk)
        yield (row := Row(revision, verdict.outcome, is_live, places, verdict.reasons))
        for each, is_approved in variants.heirs(original, edition) if is_live else ():
            yield _inherited(row, edition, each, is_approved)


def _inherited(
    of_original: Row,
    edition: Edition,
    revision: Revision,
    was_approved: bool,
    confirmation: Review | None = None,
) -> Row:
    outcome = of_original.outcome
    reasons = [*variants.through_the_original(outcome, edition.language), *of_original.reasons]
    return Row(revision, outcome, was_approved, of_original.pinpoints, reasons, confirmation)


def _worst_of_each(rows: Sequence[Row]) -> list[Row]:
    """An unofficial variant is reached twice: it quotes the same text as its original."""
    worst: dict[int, Row] = {}
    for row in rows:
        both = (worst.get(row.revision.pk, row), row)
        worst[row.revision.pk] = min(both, key=lambda each: list(Outcome).index(each.outcome))
    return list(worst.values())


def _pinpoints(revision: Revision, edition_id: int) -> str:
    rows = revision.grounds_in(edition_id)
    chunk = (rows[0].chunk if rows else revision.anchor()).parsed()
    return "; ".join(dict.fromkeys(chunk.pinpoint(r.start, r.end) for r in rows)) or chunk.label
