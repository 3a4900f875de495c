"""The one thing that would bring a bank nearest to a release."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db.models import F

from generation.models import AgentRun
from review import inbox
from review.banks.coverage import Coverage
from review.banks.membership import in_bank
from review.banks.standing import Drawn
from review.models import InboxItem
from review.models.filling import FillRun

_TO_CONFIRM = (InboxItem.Reason.TO_CONFIRM, InboxItem.Reason.ORIGINAL_CHANGED)


class Deed(StrEnum):
    PROPOSE = "propose"
    ADJUST = "adjust"
    PILOT = "pilot"
    WAIT = "wait"
    RESUME = "resume"
    REVIEW = "review"
    FILL = "fill"
    TRANSLATE = "translate"
    RELEASE = "release"
    DELIVER = "deliver"


class Step(NamedTuple):
    deed: Deed
    # How many it concerns.
    questions: int = 0


def of(coverage: Coverage, drawn: Mapping[int, Sequence[Drawn]]) -> Step:
    bank = coverage.bank
    if not coverage.objectives:
        return Step(Deed.PROPOSE)
    if not coverage.target:
        return Step(Deed.ADJUST)
    if to_review := _to_review(coverage):
        return Step(Deed.REVIEW, to_review)
    if coverage.is_complete:
        return Step(Deed.DELIVER if _is_released(coverage) else Deed.RELEASE)
    statuses = set(FillRun.objects.filter(fill__bank=bank).values_list("run__status", flat=True))
    if not statuses.isdisjoint(AgentRun.ACTIVE):
        return Step(Deed.WAIT)
    if AgentRun.Status.PAUSED in statuses:
        return Step(Deed.RESUME)
    if coverage.missing(bank.first_language):
        return _to_write(coverage, drawn, has_begun=bool(statuses))
    if coverage.short(bank.first_language) or not any(map(coverage.missing, bank.languages)):
        # All that wait are with a model, to be improved.
        return Step(Deed.WAIT)
    return Step(Deed.TRANSLATE, sum(map(coverage.missing, bank.languages)))


def _to_review(coverage: Coverage) -> int:
    """A surplus that waits holds nothing up, but a doubt about a question in use does."""
    bank = coverage.bank
    items = inbox.waiting().filter(in_bank(bank, "question__"))
    is_needed = any(
        each.short(language) and each.waiting[language] + each.outdated[language]
        for each in coverage.objectives
        for language in bank.languages
    )
    if not is_needed:
        items = items.filter(reason__in=_TO_CONFIRM, question__live__isnull=False)
    return items.count()


def _to_write(coverage: Coverage, drawn: Mapping[int, Sequence[Drawn]], has_begun: bool) -> Step:
    language = coverage.bank.first_language
    writable = sum(
        each.missing(language)
        for each in coverage.objectives
        if any(row.is_usable for row in drawn.get(each.objective.pk, ()))
    )
    if not writable:
        return Step(Deed.ADJUST)
    return Step(Deed.FILL if has_begun else Deed.PILOT, writable)


def _is_released(coverage: Coverage) -> bool:
    """Whether the last release holds just the wordings that the bank holds now."""
    bank = coverage.bank
    release = bank.releases.only("pk", "bank").last()
    accepted = sum(coverage.figures(language)["accepted"] for language in bank.languages)
    if release is None or release.questions.count() != accepted:
        return False
    unchanged = release.questions.filter(in_bank(bank, "question__"), question__live=F("revision"))
    return unchanged.count() == accepted
