"""One release, and its dossier."""

import json
from collections.abc import Iterable, Iterator
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from generation.questions.types import question_from_json
from review import permissions
from review.models.releases import Release, ReleasedQuestion
from review.pages.common import show, staff_page
from review.pages.releases.sending import send_dossier
from review.public_json.rows import among
from review.releases import files, showing, since
from review.releases.dossier import Dossier
from review.releases.released import by_objective
from review.stored_names import language_in_words

_PER_PAGE = 50


@staff_page(permissions.REVIEW)
@require_safe
def release_page(request: HttpRequest, slug: str, uid: UUID) -> HttpResponse:
    release = _find(slug, uid)
    later, siblings = since.of(release), release.bank.releases
    only_changed, is_verified = "changed" in request.GET, "verify" in request.GET
    held = by_objective(release)
    held = held.filter(among("question", later.states)) if only_changed else held
    keys = Paginator(held.values_list("pk", flat=True), _PER_PAGE)
    page = keys.get_page(request.GET.get("page"))
    context = {
        "bank": release.bank,
        "signed": showing.layout(release.manifest, later),
        "checksum": release.checksum,
        "later": later,
        "previous": siblings.filter(pk__lt=release.pk).last(),
        "following": siblings.filter(pk__gt=release.pk).first(),
        "is_verified": is_verified,
        "damaged": files.damaged(release) if is_verified else [],
        "only_changed": only_changed,
        "page": page,
        "rows": list(_rows(release, held.filter(pk__in=list(page)), later)),
    }
    return show(request, "review/releases/release.html", release.name, context)


@staff_page(permissions.REVIEW)
@require_safe
def dossier_file(request: HttpRequest, slug: str, uid: UUID) -> Any:
    return send_dossier(request, Dossier(_find(slug, uid), with_record=True))


def _find(slug: str, uid: UUID) -> Release:
    return get_object_or_404(Release.objects.select_related("bank"), bank__slug=slug, uid=uid)


def _rows(
    release: Release, held: Iterable[ReleasedQuestion], later: since.Since
) -> Iterator[dict[str, Any]]:
    for row in held:
        data = json.loads(row.json_text)
        yield {
            "data": data,
            "asked": question_from_json(data),
            "objective": release.manifest["objectives"][row.objective - 1]["title"],
            "provision": row.provision,
            "language": language_in_words(row.language),
            "state": showing.STATE_NAMES.get(later.states.get(row.question_id, "")),
        }
