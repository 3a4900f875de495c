"""Why a released wording is no longer in use: an amendment, a correction, or neither."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery

from generation.models import QuestionDraft, Rendering, Revision
from generation.questions.blanks import spelling
from generation.questions.types import question_from_json
from generation.questions.wording import structure_of
from review.models import Effect
from review.models.releases import ReleasedQuestion
from review.public_json.rows import among
from review.variants.standing import answers_of

OUTDATED, CORRECTED, WITHDRAWN = "outdated", "corrected", "withdrawn"
REWORDED, TO_CONFIRM = "reworded", "to_confirm"
# Nobody should be examined on these.
GRAVE = (OUTDATED, CORRECTED, WITHDRAWN)


def last_effects() -> QuerySet[Effect]:
    later = Effect.objects.filter(revision=OuterRef("revision"), pk__gt=OuterRef("pk"))
    return Effect.objects.filter(~Exists(later), confirmation=None).order_by()


def of_changed(released: QuerySet[ReleasedQuestion]) -> Iterator[tuple[int, int, str]]:
    """The release, the question and its state. A variant shares its original's, if grave."""
    rows = _changed(released)
    pairs = [(row.revision, row.live) for row in rows]
    pairs += [(row.source, row.original_live) for row in rows]
    markings = _markings({pk for pair in pairs if all(pair) for pk in pair})

    def fate(was: int, live: int | None, is_amended: bool) -> str:
        if is_amended:
            return OUTDATED
        if live is None:
            return WITHDRAWN
        return REWORDED if markings[was] == markings[live] else CORRECTED

    for row in rows:
        state = fate(row.revision, row.live, row.is_amended)
        if row.source:
            inherited = fate(row.source, row.original_live, row.is_original_amended)
            # Its own language's text may be amended before its original's.
            if inherited in GRAVE and (state, inherited) != (OUTDATED, CORRECTED):
                state = inherited
            elif state == WITHDRAWN and row.status == QuestionDraft.Status.OUTDATED:
                # No reviewer took it out. It waits to be held against its original's new wording.
                state = TO_CONFIRM
        yield row.release, row.question, state


def _changed(released: QuerySet[ReleasedQuestion]) -> list[Any]:
    renderings = Rendering.objects.filter(revision=OuterRef("revision")).order_by("-pk")
    changed = released.exclude(question__live=F("revision")).annotate(
        live=F("question__live"),
        status=F("question__status"),
        is_amended=_outdating("question", "revision"),
        source=Subquery(renderings.values("source")[:1]),
        original_live=F("question__original__live"),
    )
    changed = changed.annotate(is_original_amended=_outdating("question__original", "source"))
    own = ("release", "question", "revision", "live", "status", "is_amended")
    of_the_original = ("source", "original_live", "is_original_amended")
    return list(changed.values_list(*own, *of_the_original, named=True))


def _outdating(question: str, revision: str) -> Exists:
    """It stays outdated when the question is later updated for the new text."""
    return Exists(
        last_effects().filter(
            outcome=Effect.Outcome.OUTDATED,
            was_approved=True,
            revision__question=OuterRef(question),
            revision__gte=OuterRef(revision),
        )
    )


def _markings(revisions: set[int]) -> dict[int, object]:
    found = Revision.objects.filter(among("pk", revisions)).order_by().only("content")
    return {revision.pk: _marking(revision) for revision in found}


def _marking(revision: Revision) -> object:
    """What a learner may answer and what is right, whatever the order of the options."""
    question = question_from_json(revision.content)
    if not question.choice_sets:
        return structure_of(question), answers_of(revision)
    return {
        name: sorted((spelling(option.text), option in each.keys) for option in each.options)
        for name, each in question.choice_sets.items()
    }
