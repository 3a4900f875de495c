"""Orders the questions and translations that a bank lacks, and nothing twice."""

from contextlib import AbstractContextManager, nullcontext
from copy import copy

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from generation.config import AgentConfig
from generation.models import AgentRun
from generation.runs import groups
from generation.runs.budget import Budget
from generation.runs.housekeeping import any_worker_is_alive
from generation.runs.site_setup import site_config
from generation.runs.starting import save_run
from regulations.editions import apply_due_dates
from regulations.refusals import Conflict, Refused
from review.banks import editing
from review.banks import pilot as pilots
from review.banks.commissions import commissions_for, plan_runs
from review.banks.estimating import can_translate
from review.banks.gaps import Survey
from review.models import Bank, Objective
from review.models.filling import Fill, FillRun
from review.variants.requests import translate, untranslated


def pilot(
    bank: Bank,
    user: User | None,
    *,
    config: AgentConfig | None = None,
    budget: Budget | None = None,
    preparing: AbstractContextManager[None] | None = None,
) -> list[AgentRun]:
    """The first few of the missing questions, spread over the objectives."""
    config = copy(config or site_config())
    # Its purpose is to be reviewed.
    config.auto_accept_valid = False
    return _order(bank, user, None, config, budget, preparing, is_pilot=True)


def fill_gaps(
    bank: Bank,
    user: User | None,
    *,
    objective: Objective | None = None,
    config: AgentConfig | None = None,
    budget: Budget | None = None,
    preparing: AbstractContextManager[None] | None = None,
) -> list[AgentRun]:
    """Writes what is missing in the first language, and translates what has been accepted.

    The slow work before the first write is done inside `preparing`.
    """
    return _order(bank, user, objective, config or site_config(), budget, preparing, is_pilot=False)


def runs_of(bank: Bank) -> QuerySet[AgentRun]:
    """The newest first."""
    return AgentRun.objects.filter(fill_part__fill__bank=bank).order_by("-pk")


def _order(
    bank: Bank,
    user: User | None,
    objective: Objective | None,
    config: AgentConfig,
    budget: Budget | None,
    preparing: AbstractContextManager[None] | None,
    *,
    is_pilot: bool,
) -> list[AgentRun]:
    if problem := config.missing_setup():
        raise Refused(problem)
    most = pilots.SIZE if is_pilot else None
    # Planning can take seconds, and reviewers wait for the lock. So it is only checked there.
    with preparing or nullcontext():
        apply_due_dates()
        expected = commissions_for(Survey(bank, config, objective, most))
        planned = plan_runs(bank, expected, config, budget, user)
    with transaction.atomic():
        editing.hold(bank)
        if is_pilot:
            pilots.check_none_is_open(bank)
        survey = Survey(bank, config, objective, most)
        if (commissions := commissions_for(survey)) != expected:
            planned = plan_runs(bank, commissions, config, budget, user)
        parts = [
            FillRun(run=save_run(run, jobs), objective=commission.objective)
            for commission, (run, jobs) in zip(commissions, planned, strict=True)
        ]
        for language in bank.languages[1:] if can_translate(config) and not is_pilot else ():
            if questions := list(untranslated(bank, language, objective)):
                started = translate(questions, language, user, config=config, budget=budget)
                parts += [FillRun(run=run) for run in started]
        if not parts:
            raise Conflict(_why_nothing(bank, survey, objective, is_pilot))
        fill = Fill.objects.create(bank=bank, is_pilot=is_pilot)
        for part in parts:
            part.fill = fill
        FillRun.objects.bulk_create(parts)
        runs = [part.run for part in parts]
        groups.join(runs)
    return runs


def _why_nothing(bank: Bank, survey: Survey, objective: Objective | None, is_pilot: bool) -> str:
    if not survey.gaps:
        return _("The bank has no objectives yet.")
    paused = runs_of(bank).filter(status=AgentRun.Status.PAUSED)
    if (paused.filter(fill_part__objective=objective) if objective else paused).exists():
        return _(
            "Nothing more was ordered, and an earlier order is paused. Resume it on the bank’s "
            "Generate tab, with a higher budget if that is spent, or cancel it and fill again."
        )
    if runs_of(bank).filter(status__in=AgentRun.ACTIVE).exists() and not any_worker_is_alive():
        return _(
            "Nothing more was ordered, since an earlier order is unfinished. If nothing is "
            "working on it, start a worker, or run “quizsite resume”."
        )
    short = [f"{gap.objective}: {survey.why_short(gap)}" for gap in survey.gaps if gap.missing]
    if short:
        return " ".join([_("Nothing more can be written."), *short[:5]])
    others = () if is_pilot else bank.languages[1:]
    if any(untranslated(bank, language, objective).exists() for language in others):
        return _("Only translations are missing, and translating takes a model.")
    return _("Nothing is missing: the questions are accepted, wait for review, or are being made.")
