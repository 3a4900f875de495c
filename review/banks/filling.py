"""Orders the questions and translations that a bank lacks, and nothing twice."""

from copy import copy
from dataclasses import dataclass, replace

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from generation.assignment import Order
from generation.brief import Brief
from generation.config import AgentConfig
from generation.models import AgentRun, Job, QuestionDraft
from generation.orders import Dealer
from generation.runs import groups
from generation.runs.budget import Budget
from generation.runs.site_setup import site_config
from generation.runs.starting import plan_run, save_run
from generation.runs.stock import Stock
from regulations.editions import apply_due_dates
from regulations.models import Chunk
from regulations.refusals import Conflict, Refused
from review.banks import editing
from review.banks import pilot as pilots
from review.banks.estimating import can_translate
from review.banks.gaps import Survey
from review.banks.membership import in_bank
from review.models import Bank, Objective
from review.models.filling import Fill, FillRun
from review.variants.requests import translate, untranslated


@dataclass(frozen=True)
class _Commission:
    """One run's work: one objective's questions from one text."""

    objective: Objective
    chunks: list[Chunk]
    stocks: list[Stock]
    count: int
    brief: Brief


def pilot(
    bank: Bank, user: User, *, config: AgentConfig | None = None, budget: Budget | None = None
) -> list[AgentRun]:
    """The first few of the missing questions, spread over the objectives."""
    config = copy(config or site_config())
    # Its purpose is to be reviewed.
    config.auto_accept_valid = False
    return _order(bank, user, None, config, budget, is_pilot=True)


def fill_gaps(
    bank: Bank,
    user: User,
    *,
    objective: Objective | None = None,
    config: AgentConfig | None = None,
    budget: Budget | None = None,
) -> list[AgentRun]:
    """Writes what is missing in the first language, and translates what has been accepted."""
    return _order(bank, user, objective, config or site_config(), budget, is_pilot=False)


def runs_of(bank: Bank) -> QuerySet[AgentRun]:
    """The newest first."""
    return AgentRun.objects.filter(fill_part__fill__bank=bank).order_by("-pk")


def _order(
    bank: Bank,
    user: User,
    objective: Objective | None,
    config: AgentConfig,
    budget: Budget | None,
    *,
    is_pilot: bool,
) -> list[AgentRun]:
    if problem := config.missing_setup():
        raise Refused(problem)
    apply_due_dates()
    most = pilots.SIZE if is_pilot else None
    # Planning can take seconds, and reviewers wait for the lock. So it is only checked there.
    expected = _commissions(Survey(bank, config, objective, most))
    planned = _plan(bank, expected, config, budget, user)
    with transaction.atomic():
        editing.hold(bank)
        if is_pilot:
            pilots.check_none_is_open(bank)
        survey = Survey(bank, config, objective, most)
        if (commissions := _commissions(survey)) != expected:
            planned = _plan(bank, commissions, config, budget, user)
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


def _commissions(survey: Survey) -> list[_Commission]:
    found = []
    for gap in survey.gaps:
        brief = replace(survey.brief, objective=gap.objective.title)
        for edition in dict.fromkeys(seam.slot.chunk.edition_id for seam in gap.seams):
            seams = [seam for seam in gap.seams if seam.slot.chunk.edition_id == edition]
            if count := sum(gap.shares[seam] for seam in seams):
                chunks = list(dict.fromkeys(seam.slot.chunk for seam in seams))
                before = [replace(s.stock, held=s.stock.held - gap.shares[s]) for s in seams]
                found.append(_Commission(gap.objective, chunks, before, count, brief))
    return found


def _plan(
    bank: Bank,
    commissions: list[_Commission],
    config: AgentConfig,
    budget: Budget | None,
    user: User,
) -> list[tuple[AgentRun, list[Job]]]:
    if not commissions:
        return []
    # One dealer, who knows the bank. Otherwise every small run would start with the same type.
    held = QuestionDraft.objects.filter(
        in_bank(bank),
        language=bank.first_language,
        status__in=(QuestionDraft.Status.PENDING, QuestionDraft.Status.ACCEPTED),
    )
    kept = [Order(*row) for row in held.values_list("latest__focus", "latest__type")]
    dealer = Dealer(commissions[0].brief, kept, kept)
    return [
        plan_run(
            each.chunks,
            config,
            each.brief,
            count=each.count,
            budget=budget,
            user=user,
            stocks=each.stocks,
            dealer=dealer,
        )
        for each in commissions
    ]


def _why_nothing(bank: Bank, survey: Survey, objective: Objective | None, is_pilot: bool) -> str:
    if not survey.gaps:
        return _("The bank has no objectives yet.")
    short = [f"{gap.objective}: {survey.why_short(gap)}" for gap in survey.gaps if gap.missing]
    if short:
        return " ".join([_("Nothing more can be written."), *short[:5]])
    others = () if is_pilot else bank.languages[1:]
    if any(untranslated(bank, language, objective).exists() for language in others):
        return _("Only translations are missing, and translating takes a model.")
    return _("Nothing is missing: the questions are accepted, wait for review, or are being made.")
