"""Where a variant stands, worked out from the record and its original. It stores nothing."""

from operator import attrgetter
from typing import Any

from generation.checks.translation import same_structure
from generation.models import QuestionDraft, Revision
from generation.questions.blanks import spelling
from generation.questions.types import question_from_json
from review.amendments.verdicts import Outcome, open_effect
from review.models import Effect, InheritedEffect, Review, standing

Status = QuestionDraft.Status
Action = Review.Action
_VERDICTS: dict[str, Status] = {
    Action.ACCEPT: Status.ACCEPTED,
    Action.REJECT: Status.REJECTED,
    Action.WITHDRAW: Status.RETIRED,
}


def original_of(variant: QuestionDraft) -> QuestionDraft:
    assert variant.original is not None
    return variant.original


def source_of(revision: Revision) -> Revision:
    """The wording of the original that it was made from, or last confirmed against."""
    return revision.renderings.select_related("source").latest("pk").source


def is_official(revision: Revision) -> bool:
    """By the revision, since a later one may be on a text that was loaded meanwhile."""
    chunk = revision.anchor_or_none()
    return chunk is not None and chunk.edition.language == revision.question.language


def has_moved_on(revision: Revision) -> bool:
    """Whether the bank holds another wording of the original than the one that it renders."""
    return original_of(revision.question).live_id not in (None, source_of(revision).pk)


def mismatch(revision: Revision) -> str | None:
    """How its type, options or key differ from those of the original in the bank."""
    if (live := original_of(revision.question).live) is None:
        return None
    return same_structure(question_from_json(live.content), question_from_json(revision.content))


def open_inheritance(revision: Revision) -> InheritedEffect | None:
    """What the last amendment did to its original, if that still waits for a person."""
    last = revision.inherited_effects.select_related("effect").last()
    return None if last is None or last.is_settled else last


def is_flagged(revision: Revision) -> bool:
    """Whether something has happened to the original that nobody has held it against."""
    return has_moved_on(revision) or open_inheritance(revision) is not None


def is_touched(revision: Revision) -> bool:
    """Through its original, or by an amendment of the text that it quotes."""
    return is_flagged(revision) or open_effect(revision) is not None


def is_outdated(revision: Revision) -> bool:
    """By an amendment of the text that it quotes itself."""
    effect = open_effect(revision)
    return effect is not None and effect.outcome == Outcome.OUTDATED


def own_status(variant: QuestionDraft) -> Status:
    """What its reviewers made of its latest wording, whatever the original and the law did."""
    if variant.discard_reason:
        return Status.DISCARDED
    own = [each for each in _verdicts(variant) if each.revision_id == variant.latest_id]
    return _VERDICTS[own[-1].action] if own else Status.PENDING


def approved_revision(variant: QuestionDraft) -> Revision | None:
    """The one in the bank, or the one that only its original or the law keeps out."""
    approved = None
    for review in _verdicts(variant):
        if review.action == Action.ACCEPT:
            approved = review.revision
        elif review.revision == approved:
            approved = None
    return approved


def may_be_used(approved: Revision) -> bool:
    """It outlives a rewording of its original only if that leaves every answer as it was."""
    live, source = original_of(approved.question).live, source_of(approved)
    if live is None or is_outdated(approved):
        return False
    if live == source:
        return True
    is_alike = not mismatch(approved) and answers_of(source) == answers_of(live)
    return is_alike and not _was_taken_out(source, live)


def _verdicts(variant: QuestionDraft) -> list[Review]:
    """Makes no query if `revisions__reviews` is prefetched."""
    reviews = standing(each for one in variant.revisions.all() for each in one.reviews.all())
    return sorted((each for each in reviews if each.action in _VERDICTS), key=attrgetter("pk"))


def answers_of(revision: Revision) -> list[str]:
    """An option keeps its id when it is reworded, so "72 hours" can turn into "48 hours"."""
    question = question_from_json(revision.content)
    options = [option.text for each in question.choice_sets.values() for option in each.options]
    return [spelling(words) for words in (question.key_text, *options, *_typed(revision.content))]


def _typed(content: dict[str, Any]) -> list[str]:
    parts = [content, *(blank for _, blank in sorted(content.get("blanks", {}).items()))]
    criteria = [row["criterion"] for row in content.get("rubric", [])]
    return [*criteria, *(words for part in parts for words in part.get("accepted_answers", []))]


def _was_taken_out(source: Revision, live: Revision) -> bool:
    """Whether the original left the bank on its way from one wording to the other."""
    between = Revision.objects.filter(question=source.question_id, number__gte=source.number)
    between = between.exclude(pk=live.pk)
    refusals = Review.objects.standing().filter(
        revision__in=between, action__in=(Action.REJECT, Action.WITHDRAW)
    )
    if any(review.before.get("live") == review.revision_id for review in refusals):
        return True
    approved = Effect.objects.filter(revision__in=between, was_approved=True)
    return any(map(is_outdated, between.filter(pk__in=approved.values("revision"))))
