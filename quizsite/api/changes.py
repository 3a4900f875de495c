"""The feed with which a consumer keeps an exact copy of the bank."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema
from pydantic import BaseModel

from quizsite.api import shapes
from quizsite.api.auth import require
from quizsite.api.paging import Text
from quizsite.api.shapes import ERRORS, Error
from regulations.refusals import Refused
from review import feed, permissions
from review.banks.scope import find_scope

router = Router(tags=["Questions"], exclude_unset=True)


class Wanted(Schema):
    cursor: str = Field(
        "",
        pattern=feed.CURSOR,
        description="`cursor` of the last reply. With none, the feed starts with the whole bank.",
    )
    limit: int = Field(100, ge=1, le=1000)
    regulation: Text | None = Field(None, description="A regulation's slug")
    language: Text | None = None
    bank: Text | None = Field(
        None, description="A bank's slug. 409 once an edit of it has moved questions that you hold."
    )
    objective: Text | None = Field(None, description="Its id or, with `bank`, its number")


class Change(BaseModel):
    change: Literal["accepted", "revised", "updated", "withdrawn"] = Field(
        description="`updated` is the same revision with other evidence, findings or enemies"
    )
    id: str = Field(description="The question's")
    revision: int
    at: str
    question: shapes.Question | None = Field(description="As it is now; null if withdrawn")


class Changes(BaseModel):
    items: list[Change]
    next: str | None = Field(description="As `cursor`, but null once there is nothing new")
    cursor: str = Field(description="Keep this, and send it next time")


@router.get("/changes", response={200: Changes, ERRORS: Error})
def list_changes(request: HttpRequest, wanted: Query[Wanted]) -> Any:
    """What was accepted, revised or withdrawn since the cursor. Store each question that comes, and
    delete each one that is withdrawn."""
    require(request, permissions.PULL_BANK)
    if "release" in request.GET:
        raise Refused("A release never changes, so it has no feed. Use `GET /questions?release=`.")
    scope = find_scope(wanted.bank, wanted.objective)
    changes = feed.since(wanted.cursor, wanted.limit, wanted.regulation, wanted.language, scope)
    following = changes.cursor if changes.items else None
    return {"items": changes.items, "next": following, "cursor": changes.cursor}
