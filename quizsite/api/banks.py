"""Banks with a goal. Their questions come from `/questions`, `/export` and `/changes`."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema, Status
from pydantic import BaseModel, ConfigDict

from generation.models import AgentRun
from generation.runs import reports
from generation.runs.site_setup import site_config
from quizsite.api import bank_shapes as shapes
from quizsite.api import idempotency
from quizsite.api.auth import require
from quizsite.api.paging import Page, Paging, Text, cut
from quizsite.api.runs import Spending
from quizsite.api.shapes import ERRORS, Error
from regulations.editions import find_regulation
from regulations.refusals import Conflict, NotFound
from review import permissions
from review.banks import editing, estimating, filling, plans, proposing
from review.banks.membership import find_bank, find_objective
from review.banks.public import bank_json, banks_json
from review.models import Bank
from review.models.proposals import Proposal

router = Router(tags=["Banks"], exclude_unset=True)

_AN_OBJECTIVE = "Only this one, by its id or number"


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewBank(Strict):
    name: Text
    audience: str
    regulations: list[Text] = Field(description="Slugs")
    languages: list[Text] = Field(description="Questions are written in the first")
    wanted: int = Field(description="How many questions a proposal shares out")
    syllabus: str = ""
    types: list[Text] = []
    slug: Text = Field("", description="From the name by default")


class NewProposal(Strict):
    use_model: bool = Field(True, description="False asks search alone, which costs nothing")


class Adoption(Strict):
    id: Text | None = Field(None, description="The proposal that was read; 409 if there is a later")
    existing: proposing.Existing | None = Field(None, description="Needed if it has objectives")


class EstimateOf(Schema):
    objective: Text | None = Field(None, description=_AN_OBJECTIVE)
    model: Text | None = Field(None, description="`provider:model` for every role, or `rules`")
    configuration: Text | None = Field(None, description="A model configuration's name")
    profile: Text | None = None


class NewPilot(Spending):
    profile: Text | None = None


class NewFill(NewPilot):
    objective: Text | int | None = Field(None, description=_AN_OBJECTIVE)


@router.get("/banks", response={200: Page[shapes.Bank], ERRORS: Error})
def list_banks(request: HttpRequest, paging: Query[Paging]) -> Any:
    is_reviewer = require(request, permissions.PULL_BANK).has_perm(permissions.REVIEW)
    shown, following = cut(Bank.objects.all(), paging)
    return {"items": banks_json(shown, for_reviewer=is_reviewer), "next": following}


@router.post("/banks", response={201: shapes.Bank, ERRORS: Error})
def create_bank(request: HttpRequest, body: NewBank) -> Any:
    user = require(request, permissions.MANAGE_BANKS)
    fields = body.model_dump()
    fields["regulations"] = [find_regulation(slug) for slug in body.regulations]
    return Status(201, bank_json(editing.create_bank(**fields, user=user)))


@router.get("/banks/{slug}", response={200: shapes.Bank, ERRORS: Error})
def get_bank(request: HttpRequest, slug: str) -> Any:
    """With its objectives, and how many questions each has in each language."""
    is_reviewer = require(request, permissions.PULL_BANK).has_perm(permissions.REVIEW)
    return bank_json(find_bank(slug), for_reviewer=is_reviewer)


@router.post("/banks/{slug}/objectives", response={200: shapes.Bank, ERRORS: Error})
def set_objectives(request: HttpRequest, slug: str, body: plans.GivenObjectives) -> Any:
    """The bank then has these, in this order, and no others. No question is deleted."""
    require(request, permissions.MANAGE_BANKS)
    plans.set_given(bank := find_bank(slug), body.objectives)
    return bank_json(bank)


@router.get("/banks/{slug}/proposal", response={200: shapes.Proposal, ERRORS: Error})
def get_proposal(request: HttpRequest, slug: str) -> Any:
    """The latest."""
    require(request, permissions.REVIEW)
    return proposing.as_json(_latest_proposal(slug))


@router.post(
    "/banks/{slug}/proposal", response={201: shapes.Proposal, 202: shapes.Proposal, ERRORS: Error}
)
def propose(request: HttpRequest, slug: str, body: NewProposal | None = None) -> Any:
    """Proposes objectives. With 202 a model is being asked: poll until `status` is `ready`."""
    user, bank = require(request, permissions.MANAGE_BANKS), find_bank(slug)
    use_model, preparing = not body or body.use_model, idempotency.preparing(request)
    proposal = proposing.request(bank, user, use_model=use_model, preparing=preparing)
    return Status(202 if proposal.is_open else 201, proposing.as_json(proposal))


@router.post("/banks/{slug}/proposal/adopt", response={200: shapes.Bank, ERRORS: Error})
def adopt_proposal(request: HttpRequest, slug: str, body: Adoption | None = None) -> Any:
    """The latest, as it stands. To adjust it first, send its objectives to `/objectives`."""
    require(request, permissions.MANAGE_BANKS)
    proposal, body = _latest_proposal(slug), body or Adoption.model_validate({})
    if body.id not in (None, str(proposal.uid)):
        raise Conflict(f"The latest proposal is {proposal.uid}. Read that one first.")
    proposing.adopt(proposal, existing=body.existing)
    return bank_json(proposal.bank)


@router.get("/banks/{slug}/estimate", response={200: shapes.BankEstimate, ERRORS: Error})
def estimate_bank(request: HttpRequest, slug: str, wish: Query[EstimateOf]) -> Any:
    """What filling the gaps would cost and give. It calls no model."""
    require(request, permissions.REVIEW)
    bank, config = find_bank(slug), site_config(wish.model, wish.profile, wish.configuration)
    objective = find_objective(wish.objective, bank) if wish.objective else None
    return estimating.estimate(bank, config, objective).to_json()


@router.post("/banks/{slug}/pilot", response={202: shapes.BankRuns, ERRORS: Error})
def start_pilot(request: HttpRequest, slug: str, body: NewPilot | None = None) -> Any:
    """Ten questions to review first. 409 while an earlier pilot waits for review."""
    user, bank = require(request, permissions.START_RUNS), find_bank(slug)
    terms = _terms(request, body or NewPilot.model_validate({}))
    return _started(filling.pilot(bank, user, **terms))


@router.post("/banks/{slug}/fill", response={202: shapes.BankRuns, ERRORS: Error})
def fill_gaps(request: HttpRequest, slug: str, body: NewFill | None = None) -> Any:
    """Writes and translates what is missing, under one budget. 409 if nothing is."""
    user, bank = require(request, permissions.START_RUNS), find_bank(slug)
    body = body or NewFill.model_validate({})
    objective = None if body.objective is None else find_objective(str(body.objective), bank)
    return _started(filling.fill_gaps(bank, user, objective=objective, **_terms(request, body)))


def _terms(request: HttpRequest, body: NewPilot) -> dict[str, Any]:
    config = site_config(body.model, body.profile, body.configuration)
    return {"config": config, "budget": body.budget(), "preparing": idempotency.preparing(request)}


def _latest_proposal(slug: str) -> Proposal:
    if proposal := proposing.latest(find_bank(slug)):
        return proposal
    raise NotFound("This bank has no proposal yet. A POST to its /proposal makes one.")


def _started(runs: list[AgentRun]) -> Any:
    return Status(202, {"runs": [reports.run_json(run) for run in runs]})
