"""What the inbox says about the amendment that has touched a question."""

from typing import Any

from django.utils.translation import gettext

from generation.models import QuestionDraft
from review.amendments.other_languages import why_behind
from review.amendments.verdicts import Outcome, open_effect
from review.deciding import text_for
from review.models import Effect
from review.pages import redlines


def amendment_context(question: QuestionDraft) -> dict[str, Any]:
    latest = question.latest_revision
    is_waiting = question.status in (QuestionDraft.Status.PENDING, QuestionDraft.Status.OUTDATED)
    of_live = open_effect(question.live) if question.live else None
    of_latest = open_effect(latest) if is_waiting or question.live == latest else None
    effect = of_live or of_latest or (_last_open_effect(question) if is_waiting else None)
    text = text_for(question) if of_latest and not question.awaited_job_id else None
    behind = of_latest and of_latest.outcome == Outcome.TO_CONFIRM and why_behind(latest)
    shown = (of_live.revision if of_live else latest).anchor_or_none()
    return {
        "notice": effect
        and {
            "effect": effect,
            "heading": _heading(effect, is_settled=effect not in (of_live, of_latest)),
            "reasons": redlines.reasons(effect),
            "behind": not question.original_id and behind,
            "other_wording": effect.revision_id != latest.pk,
        },
        "can_confirm": of_live is not None,
        "confirms_latest": question.live == latest,
        "can_update": text is not None and text.edition.is_current and not behind,
        # The text in which a person confirms that the question still holds.
        "shown_edition": shown and shown.edition,
    }


def _last_open_effect(question: QuestionDraft) -> Effect | None:
    """A wording that replaces an outdated one is judged beside the amendment too."""
    in_bank = question.live.number if question.live else 0
    later = [each for each in question.revisions.all() if each.number > in_bank]
    effects = (open_effect(each) for each in reversed(later))
    return next(filter(None, effects), None)


def _heading(effect: Effect, *, is_settled: bool) -> str:
    if is_settled:
        return gettext("What had changed in the law")
    if effect.outcome == Outcome.OUTDATED:
        return gettext("The law has changed under it")
    return gettext("Does it still hold?")
