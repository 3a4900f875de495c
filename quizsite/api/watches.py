"""Scheduled checks of a regulation's source, one for each language."""

from datetime import date, datetime
from typing import Any, Literal

from django.db import transaction
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema, Status

from quizsite.api.auth import require
from quizsite.api.paging import Page, Paging, Text, cut
from quizsite.api.shapes import ERRORS, Error
from regulations.editions import current_edition, find_regulation
from regulations.refusals import Refused
from review import permissions
from review.models import watches as models
from review.watching import status, watches

router = Router(tags=["Watching"])

_ONE = "/regulations/{slug}/watches/{language}"


class WatchNotice(Schema):
    kind: Literal["changed", "returned", "failing"]
    edition: str | None = Field(description="The text that was staged")
    applies_from: date | None = Field(description="The date of a consolidated version")
    created_at: datetime
    sent_at: datetime | None
    problem: str = Field(description="Why the email is not sent yet, if a try has failed")


class Watch(Schema):
    regulation: str
    language: str
    source: str
    owner: str | None
    interval_hours: int
    checking: bool = Field(description="A check is due or under way")
    checked_at: datetime | None
    next_check_at: datetime
    outcome: Literal["unchanged", "staged", "already_staged", "set_aside", "failed"] | None
    edition: str | None = Field(description="The staged or replaced text that the source had")
    problem: str = Field(description="Why the last check failed")
    failures: int = Field(description="In a row")
    awaited_version: str | None = Field(description="Newer, but not yet out in this language")
    email: Literal["ready", "not_set_up", "no_address", "no_owner"]
    notices: list[WatchNotice] = Field(description="The last ten emails, newest first")


class WatchSettings(Schema):
    owner: Text | None = Field(None, description="A reviewer's user name. At first, your own")
    interval_hours: int | None = Field(
        None, ge=1, le=watches.MAX_INTERVAL_HOURS, description="At first, 24"
    )
    email: Text | None = Field(None, description="Sets your own address, if you are the owner")


@router.get("/watches", response={200: Page[Watch], ERRORS: Error})
def list_watches(
    request: HttpRequest, paging: Query[Paging], regulation: Text | None = None
) -> Any:
    require(request, permissions.REVIEW)
    rows = status.with_details()
    rows = rows.filter(regulation=find_regulation(regulation)) if regulation else rows
    shown, following = cut(rows, paging)
    return {"items": status.as_json(shown), "next": following}


@router.get(_ONE, response={200: Watch, ERRORS: Error})
def get_watch(request: HttpRequest, slug: str, language: str) -> Any:
    require(request, permissions.REVIEW)
    return _json(watches.find_watch(find_regulation(slug), language))


@router.post(_ONE, response={200: Watch, ERRORS: Error})
def set_watch(request: HttpRequest, slug: str, language: str, body: WatchSettings) -> Any:
    """Starts watching a text that was loaded by URL or CELEX number, or changes the watch.

    What is left out stays as it is. A changed text is staged, and never made current.
    """
    user = require(request, permissions.MANAGE_BANKS)
    regulation = find_regulation(slug)
    before = watches.watch_on(current_edition(regulation, language))
    owner = watches.find_owner(body.owner) if body.owner else (before and before.owner) or user
    if body.email is not None and owner != user:
        raise Refused("Only the owner can give their own email address.")
    with transaction.atomic():
        watch = watches.set_watch(
            regulation,
            language,
            owner,
            interval_hours=body.interval_hours or (before or models.Watch()).interval_hours,
            site_url=request.build_absolute_uri("/").rstrip("/"),
        )
        if body.email is not None:
            watches.give_address(user, body.email)
    return _json(watch)


@router.delete(_ONE, response={204: None, ERRORS: Error})
def remove_watch(request: HttpRequest, slug: str, language: str) -> Any:
    """What it has staged stays."""
    require(request, permissions.MANAGE_BANKS)
    watches.remove(watches.find_watch(find_regulation(slug), language))
    return Status(204, None)


@router.post(f"{_ONE}/check", response={202: Watch, ERRORS: Error})
def check_watch(request: HttpRequest, slug: str, language: str) -> Any:
    """A worker checks the source now. Poll the watch until `checking` is false."""
    require(request, permissions.MANAGE_BANKS)
    watch = watches.find_watch(find_regulation(slug), language)
    watches.check_now(watch)
    return Status(202, _json(watch))


def _json(watch: models.Watch) -> dict[str, Any]:
    return status.as_json(list(status.with_details().filter(pk=watch.pk)) or [watch])[0]
