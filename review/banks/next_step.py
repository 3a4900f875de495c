"""The one thing that would bring a bank nearest to a release."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from django.db.models import F

from generation.config import AgentConfig
from generation.environment import ConfigError
from generation.models import AgentRun
from generation.runs.site_setup import site_config
from generation.runs.translating import open_jobs
from regulations.refusals import Refused
from review import inbox
from review.banks.coverage import Coverage
from review.banks.estimating import can_translate
from review.banks.gaps import Survey
from review.banks.membership import in_bank, objectives_of
from review.models import Bank, InboxItem
from review.models.filling import FillRun
from review.variants.requests import translatable, untranslated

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
    WAIT_FOR_TRANSLATIONS = "wait_for_translations"
    RESUME_TRANSLATING = "resume_translating"
    # It is short of its targets, and nothing more can be ordered.
    SETTLE = "settle"
    RELEASE = "release"
    DELIVER = "deliver"


class Step(NamedTuple):
    deed: Deed
    # How many it concerns.
    questions: int = 0


def of(coverage: Coverage) -> Step:
    bank = coverage.bank
    if not coverage.objectives:
        return Step(Deed.PROPOSE)
    if not coverage.target:
        return Step(Deed.ADJUST)
    if to_review := _to_review(coverage):
        return Step(Deed.REVIEW, to_review)
    if coverage.is_complete:
        return Step(Deed.DELIVER if _is_released(coverage) else Deed.RELEASE)
    fills = set(FillRun.objects.filter(fill__bank=bank).values_list("run__status", flat=True))
    if step := _for_runs(fills, Deed.WAIT, Deed.RESUME):
        return step
    if step := _for_runs(_translating(bank), Deed.WAIT_FOR_TRANSLATIONS, Deed.RESUME_TRANSLATING):
        return step
    short = sum(map(coverage.short, bank.languages))
    if _is_released(coverage) and short <= _short_when_signed(bank):
        return Step(Deed.DELIVER, short)
    if step := _to_order(coverage, Deed.FILL if fills else Deed.PILOT):
        return step
    if short > sum(map(coverage.missing, bank.languages)):
        # All that wait are with a model, to be improved.
        return Step(Deed.WAIT)
    return Step(Deed.SETTLE, short) if _accepted(coverage) else Step(Deed.ADJUST)


def _for_runs(statuses: set[str], if_active: Deed, if_paused: Deed) -> Step | None:
    if not statuses.isdisjoint(AgentRun.ACTIVE):
        return Step(if_active)
    return Step(if_paused) if AgentRun.Status.PAUSED in statuses else None


def _translating(bank: Bank) -> set[str]:
    """The statuses of the runs that owe it a translation, wherever they were started."""
    statuses: set[str] = set()
    for language in bank.languages:
        if owed := dict(open_jobs(language).values_list("input__original", "run__status")):
            own = translatable(bank, language).values_list("pk", flat=True)
            statuses.update(owed[original] for original in own if original in owed)
    return statuses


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


def _to_order(coverage: Coverage, writing: Deed) -> Step | None:
    """Only what the page that it leads to would offer."""
    bank = coverage.bank
    missing = coverage.missing(bank.first_language)
    try:
        config = site_config()
        writable = missing and sum(gap.to_write for gap in Survey(bank, config).gaps)
    except (ConfigError, Refused):
        # That page says what is wrong with the site's set-up.
        return Step(writing, missing) if missing else None
    if writable:
        return Step(writing, writable)
    count = _to_translate(coverage, config)
    return Step(Deed.TRANSLATE, count) if count else None


def _to_translate(coverage: Coverage, config: AgentConfig) -> int:
    bank, count = coverage.bank, 0
    for language in bank.languages[1:] if can_translate(config) else ():
        due = Counter(objectives_of(bank, untranslated(bank, language)).values())
        count += sum(min(due[o.objective.pk], o.missing(language)) for o in coverage.objectives)
    return count


def _accepted(coverage: Coverage) -> int:
    return sum(coverage.figures(language)["accepted"] for language in coverage.bank.languages)


def _short_when_signed(bank: Bank) -> int:
    """What the signer accepted. A goal that has grown since is work to do."""
    objectives = bank.releases.latest("pk").manifest["objectives"]
    return sum(sum(each["short"].values()) for each in objectives)


def _is_released(coverage: Coverage) -> bool:
    """Whether the last release holds just the wordings that the bank holds now."""
    bank = coverage.bank
    release = bank.releases.only("pk", "bank").last()
    accepted = _accepted(coverage)
    if release is None or release.questions.count() != accepted:
        return False
    unchanged = release.questions.filter(in_bank(bank, "question__"), question__live=F("revision"))
    return unchanged.count() == accepted
