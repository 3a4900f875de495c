"""Proposes objectives for a bank, and adopts them."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from datetime import timedelta
from enum import StrEnum
from functools import partial
from typing import Any

from celery import current_app
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from generation.agents import proposer
from generation.environment import ConfigError
from generation.runs.housekeeping import any_worker_is_alive
from generation.runs.site_setup import site_config
from regulations.editions import apply_due_dates
from regulations.models import Edition, Provision
from regulations.refusals import Conflict, Refused
from review import permissions
from review.banks import editing, searching
from review.banks.outline import Outline
from review.models import Bank, Objective
from review.models.proposals import Proposal

PROPOSE_TASK = "review.propose"
# For a worker to take it up.
_PATIENCE = timedelta(minutes=2)
# The same request again within this time is a double click.
_DOUBLE_CLICK = timedelta(seconds=10)


class Existing(StrEnum):
    """What becomes of the objectives that a bank has already."""

    KEEP = "keep"
    REPLACE = "replace"


def request(
    bank: Bank,
    user: User | None,
    *,
    use_model: bool = True,
    here: bool = False,
    preparing: AbstractContextManager[None] | None = None,
) -> Proposal:
    """Ready at once by search. If a model is to be asked, it is open until `latest` says not.

    With `here`, no worker is sent for: the caller runs `proposal_worker.consult` itself.
    The search, which is slow and writes nothing, runs under `preparing`.
    """
    apply_due_dates()
    basis = _basis(bank)
    if repeated := _repeated(bank, basis, use_model=use_model):
        return repeated
    with preparing or nullcontext():
        outline = searching.outline_of(bank)
    proposal = Proposal(bank=bank, basis=basis, outline=outline.model_dump(), requested_by=user)
    if use_model and outline.ranking:
        _await_model(proposal, user, here=here)
    with transaction.atomic():
        editing.hold(bank)
        if repeated := _repeated(bank, basis, use_model=use_model):
            return repeated
        if earlier := bank.proposals.filter(status__in=Proposal.OPEN).last():
            stop_waiting(earlier, "A later proposal was asked for.")
        proposal.save()
        if proposal.is_open and not here:
            transaction.on_commit(partial(_send, proposal))
    return proposal


def latest(bank: Bank) -> Proposal | None:
    proposal = bank.proposals.last()
    if proposal and proposal.is_open and (proposal.overdue_at or timezone.now()) <= timezone.now():
        stop_waiting(proposal, "No worker answered in time.")
    return proposal


def stop_waiting(proposal: Proposal, problem: str = "The model was not waited for.") -> None:
    """Search's proposal stands, unless the model's has just arrived."""
    still_open = Proposal.objects.filter(pk=proposal.pk, status__in=Proposal.OPEN)
    still_open.update(status=Proposal.Status.READY, problem=problem)
    proposal.refresh_from_db()


def site_model() -> str:
    """The model that would be asked, or nothing. Raises if the site's set-up is wrong."""
    choice = site_config().model_for(proposer.ROLE)
    return str(choice) if choice.is_model else ""


def is_stale(proposal: Proposal) -> bool:
    """Whether the bank's goal, its texts or their exclusions have changed since."""
    return bool(proposal.basis != _basis(proposal.bank))


def outline_of(proposal: Proposal) -> Outline:
    return Outline.model_validate(proposal.outline)


def plans_of(proposal: Proposal) -> list[editing.Plan]:
    return [
        editing.Plan(aim.title, aim.target, {item.provision: item.reason for item in aim.items})
        for aim in outline_of(proposal).objectives
    ]


@transaction.atomic
def adopt(
    proposal: Proposal,
    plans: Sequence[editing.Plan] | None = None,
    *,
    existing: Existing | None = None,
) -> list[Objective]:
    """As it stands, or as adjusted in `plans`. A bank that has objectives needs `existing`.

    An objective with the title of one that the bank has takes its place, and its questions.
    """
    bank = proposal.bank
    editing.hold(bank)
    proposal.refresh_from_db()
    if proposal.is_open:
        raise Conflict(_("The model has not answered yet."))
    plans = plans_of(proposal) if plans is None else plans
    if not plans:
        raise Refused(_("There is no objective to adopt."))
    _check_provisions(bank, plans)
    before = editing.plans_of(bank)
    if before and existing is None:
        raise Conflict(_("The bank has objectives. Choose whether to keep or to replace them."))
    if existing is Existing.KEEP:
        titles = {plan.title.casefold() for plan in before}
        plans = [*before, *(plan for plan in plans if plan.title.casefold() not in titles)]
    else:
        uids = {plan.title.casefold(): plan.uid for plan in before}
        plans = [replace(plan, uid=uids.pop(plan.title.casefold(), None)) for plan in plans]
    objectives = editing.set_objectives(bank, plans)
    proposal.adopted_at = timezone.now()
    proposal.save(update_fields=["adopted_at"])
    return objectives


def as_json(proposal: Proposal) -> dict[str, Any]:
    """While a model is awaited, it has no objectives and no ranking."""
    outline = Outline() if proposal.is_open else outline_of(proposal)
    return {
        "id": str(proposal.uid),
        "bank": proposal.bank.slug,
        "status": "waiting" if proposal.is_open else "ready",
        "method": None if proposal.is_open else str(proposal.method),
        "problem": proposal.problem or None,
        "model": proposal.model or None,
        "prompt_version": proposal.prompt_version or None,
        "cost_usd": None if proposal.cost_usd is None else float(proposal.cost_usd),
        "created_at": proposal.created_at.isoformat(),
        "adopted_at": proposal.adopted_at and proposal.adopted_at.isoformat(),
        "is_stale": is_stale(proposal),
        **outline.to_json(),
    }


def _basis(bank: Bank) -> dict[str, Any]:
    current = Edition.objects.filter(regulation__banks=bank, is_current=True)
    excluded = Provision.objects.filter(regulation__banks=bank, excluded=True)
    return {
        "audience": bank.audience,
        "syllabus": bank.syllabus,
        "wanted": bank.wanted,
        "editions": sorted(map(str, current.values_list("uid", flat=True))),
        "excluded": sorted(excluded.values_list("pk", flat=True)),
    }


def _repeated(bank: Bank, basis: dict[str, Any], *, use_model: bool) -> Proposal | None:
    """The model's proposal for the same request, if it is on its way or has only just come."""
    last = latest(bank)
    if not (use_model and last and last.basis == basis):
        return None
    is_fresh = bool(last.model) and last.created_at > timezone.now() - _DOUBLE_CLICK
    return last if last.is_open or (is_fresh and not last.problem) else None


def _await_model(proposal: Proposal, user: User | None, *, here: bool) -> None:
    try:
        if not site_model():
            return
    except (ConfigError, Refused) as error:
        proposal.problem = str(error)
        return
    if user and not user.has_perm(permissions.START_RUNS):
        proposal.problem = "Asking a model needs the right to start runs."
    elif not (here or any_worker_is_alive()):
        proposal.problem = "No worker is running."
    else:
        proposal.status, proposal.overdue_at = Proposal.Status.QUEUED, timezone.now() + _PATIENCE


def _send(proposal: Proposal) -> None:
    try:
        current_app.send_task(PROPOSE_TASK, [proposal.pk], retry=False)
    except Exception:  # Each transport has errors of its own.
        stop_waiting(proposal, "The broker cannot be reached.")


def _check_provisions(bank: Bank, plans: Sequence[editing.Plan]) -> None:
    named = {provision for plan in plans for provision in plan.sources}
    usable = Provision.objects.filter(
        regulation__banks=bank, excluded=False, chunks__edition__is_current=True
    )
    if gone := named.difference(usable.values_list("pk", flat=True)):
        provision = Provision.objects.filter(pk__in=gone).first()
        refusal = _(
            "%(provision)s has since been excluded or repealed, or its regulation has left the "
            "bank. Untick it, or propose again."
        )
        raise Conflict(refusal % {"provision": provision or _("A provision")})
