"""A question's translations."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Router, Status
from pydantic import BaseModel

from generation.runs import reports
from generation.runs.site_setup import site_config
from quizsite.api import shapes
from quizsite.api.auth import require
from quizsite.api.paging import Page, Text
from quizsite.api.questions import find_question
from quizsite.api.runs import Spending
from quizsite.api.shapes import ERRORS, Error
from review import permissions
from review.variants import overview, requests

router = Router(tags=["Questions"])


class NewTranslation(Spending):
    language: Text = Field(description="A code, such as `de`")


class Translation(BaseModel):
    language: str
    state: overview.State
    id: str | None = Field(description="The variant's, once there is one")
    in_bank: bool
    problem: str = Field(description="Why it failed, or why its run is paused")
    run_id: str | None


@router.get("/questions/{id}/translations", response={200: Page[Translation], ERRORS: Error})
def list_translations(request: HttpRequest, id: str) -> Any:
    """One for each language that was asked for. A variant has its original's."""
    require(request, permissions.REVIEW)
    question = find_question(id)
    found = overview.of_question(question.original or question)
    return {"items": list(map(_translation_json, found)), "next": None}


@router.post("/questions/{id}/translations", response={202: shapes.Run, ERRORS: Error})
def translate_question(request: HttpRequest, id: str, body: NewTranslation) -> Any:
    """Translates the accepted revision. 409 if a translation is under way, or needs no other."""
    user = require(request, permissions.START_RUNS)
    question, config = find_question(id), site_config(body.model, None, body.configuration)
    runs = requests.translate([question], body.language, user, config=config, budget=body.budget())
    return Status(202, reports.run_json(runs[0]))


def _translation_json(translation: overview.Translation) -> dict[str, Any]:
    return {
        "language": translation.language,
        "state": translation.state,
        "id": translation.variant and str(translation.variant.uid),
        "in_bank": translation.is_in_bank,
        "problem": translation.problem,
        "run_id": translation.run and str(translation.run.uid),
    }
