"""Signed, frozen copies of a bank. Their questions come from `/questions` and `/export`."""

from datetime import date
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from ninja import Field, Query, Router, Schema, Status

from quizsite.api import idempotency
from quizsite.api import release_shapes as shapes
from quizsite.api.auth import require
from quizsite.api.paging import Page, Paging, Text, cut
from quizsite.api.shapes import ERRORS, Error
from review import permissions
from review.banks.membership import find_bank
from review.models.releases import Release
from review.pages.releases.sending import send_dossier
from review.releases import describing, dossier, files, preview, reading
from review.releases.comparing import Comparison
from review.releases.signing import Signing

router = Router(tags=["Releases"], exclude_unset=True)

_A_ZIP = {"description": "The file", "content": {dossier.CONTENT_TYPE: {"schema": {}}}}


class ReleaseFilters(Schema):
    bank: Text | None = Field(None, description="A bank's slug")
    on: date | None = Field(None, description="Only each bank's latest at the end of this day, UTC")


class CompareWith(Schema):
    to: Text | None = Field(None, description="Another release. By default, the bank as it is now")


class NewRelease(Schema):
    bank: Text = Field(description="A bank's slug")
    name: Text
    statement: Text = Field(description="What you approve these questions for")
    acknowledge: bool = Field(False, description="Needed if the preview has shortfalls")
    seen: Text = Field("", description="From the preview; 409 if the bank has changed since")


@router.get("/releases", response={200: Page[shapes.ListedRelease], ERRORS: Error})
def list_releases(
    request: HttpRequest, filters: Query[ReleaseFilters], paging: Query[Paging]
) -> Any:
    """Newest first, each with the texts of the law that it rests on."""
    require(request, permissions.PULL_BANK)
    bank = find_bank(filters.bank) if filters.bank else None
    shown, following = cut(reading.listed(bank, filters.on), paging, newest_first=True)
    return {"items": describing.summaries(shown), "next": following}


@router.get("/banks/{slug}/release-preview", response={200: shapes.ReleasePreview, ERRORS: Error})
def preview_release(request: HttpRequest, slug: str) -> Any:
    """What a release would hold if it were signed now, and what falls short."""
    require(request, permissions.MANAGE_BANKS)
    now = preview.of(find_bank(slug))
    return now.to_json() | {"seen": now.seen}


@router.post("/releases", response={201: shapes.Release, ERRORS: Error})
def sign_release(request: HttpRequest, body: NewRelease) -> Any:
    """Signs in the name of the key's user. A release can never be changed or deleted."""
    user = require(request, permissions.MANAGE_BANKS)
    with idempotency.preparing(request):
        bank = find_bank(body.bank)
        signing = Signing(
            bank, user, body.name, body.statement, acknowledge=body.acknowledge, seen=body.seen
        )
    return Status(201, describing.in_full(signing.freeze()))


@router.get("/releases/{id}", response={200: shapes.Release, ERRORS: Error})
def get_release(request: HttpRequest, id: str, verify: bool = False) -> Any:
    """By its id, or by a name that only one bank has used."""
    release = _find(request, id)
    verdict = {"verified": not files.damaged(release)} if verify else {}
    return describing.in_full(release) | verdict


@router.get(
    "/releases/{id}/dossier",
    response={200: None, ERRORS: Error},
    openapi_extra={"responses": {200: _A_ZIP}},
)
def get_dossier(request: HttpRequest, id: str) -> HttpResponseBase:
    """A zip with a report and the data. Only a reviewer's has the record of reviews and calls."""
    release, is_reviewer = _find(request, id), request.user.has_perm(permissions.REVIEW)
    return send_dossier(request, dossier.Dossier(release, with_record=is_reviewer))


@router.get("/releases/{id}/compare", response={200: shapes.ReleaseComparison, ERRORS: Error})
def compare_release(request: HttpRequest, id: str, other: Query[CompareWith]) -> Any:
    """What has changed from this release to another, or to its bank as it is now."""
    old = _find(request, id)
    return Comparison(old, reading.find_beside(old, other.to) if other.to else None).to_json()


def _find(request: HttpRequest, name: str) -> Release:
    require(request, permissions.PULL_BANK)
    return reading.find_release(name)
