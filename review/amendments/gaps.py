"""Provisions that amendments have left without a question."""

from dataclasses import dataclass

from django.db.models import Q

from generation.models import QuestionDraft
from generation.runs.selection import is_chosen_by_default
from regulations.models import Chunk, Edition
from review.amendments import switching
from review.models import EditionEvent

Status = QuestionDraft.Status


@dataclass(frozen=True)
class Gap:
    chunk: Chunk
    # Otherwise it had questions, and they are all outdated.
    is_new: bool


def gaps_in(edition: Edition) -> list[Gap]:
    """A provision is new if any text that was current before this one lacks it."""
    changes = switching.history(edition).filter(action=EditionEvent.Action.MADE_CURRENT)
    replaced = {event.previous for event in changes if event.previous} - {edition}
    if not replaced:
        return []
    always = set.intersection(
        *(set(e.chunks.values_list("provision", flat=True)) for e in replaced)
    )
    questions = QuestionDraft.objects.filter(
        provision__regulation=edition.regulation_id, text_language=edition.language
    )
    in_use = questions.filter(Q(live__isnull=False) | Q(status=Status.PENDING))
    covered = set(in_use.values_list("provision", flat=True))
    # An outdated variant calls for a new translation, and not for a new question.
    lost = questions.filter(status=Status.OUTDATED, original=None)
    outdated = set(lost.values_list("provision", flat=True))
    return [
        Gap(chunk, is_new=chunk.provision_id not in always)
        for chunk in edition.chunks.select_related("provision")
        if chunk.provision_id not in covered
        and (chunk.provision_id not in always or chunk.provision_id in outdated)
        and is_chosen_by_default(chunk)
    ]
