"""Two releases side by side, or one beside the bank as it is now."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe

from regulations.refusals import Refused
from review import permissions
from review.differences import Difference, marked
from review.models import Bank
from review.models.releases import Release
from review.pages.common import show, staff_page
from review.releases import fates, files, reading, showing, since
from review.releases.comparing import KINDS, Comparison
from review.stored_names import language_in_words

_PER_PAGE = 50
_TITLES = {
    "added": gettext_lazy("Added"),
    "removed": gettext_lazy("Removed"),
    "reworded": gettext_lazy("Reworded"),
    "moved": gettext_lazy("Moved to another objective"),
    "evidence_changed": gettext_lazy("Same wording, other evidence"),
}
_SETTINGS = {
    "name": gettext_lazy("Name"),
    "audience": gettext_lazy("Audience"),
    "languages": gettext_lazy("Languages"),
    "regulations": gettext_lazy("Regulations"),
}


@staff_page(permissions.REVIEW)
@require_safe
def comparison_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank = get_object_or_404(Bank, slug=slug)
    if (latest := bank.releases.last()) is None:
        return redirect("review:bank_releases", bank.slug)
    context: dict[str, Any] = {"bank": bank, "choices": choices_of(bank)}
    try:
        old, new = (
            reading.find_release(name, bank) if (name := request.GET.get(side)) else None
            for side in ("from", "to")
        )
    except Refused as refusal:
        context["problem"] = str(refusal)
    else:
        context |= _layout(request, old or latest, new)
    status = 404 if "problem" in context else 200
    return show(request, "review/releases/compare.html", gettext("Compare"), context, status)


def choices_of(bank: Bank) -> list[tuple[UUID, str]]:
    return list(bank.releases.order_by("-pk").values_list("uid", "name"))


def _layout(request: HttpRequest, old: Release, new: Release | None) -> dict[str, Any]:
    comparison = Comparison(old, new)
    # Why a question has gone is known only as of today.
    states = {} if new else since.of(old).states
    titles = showing.titles_of([*comparison.new.editions, *comparison.old.editions])
    return {
        "old": old,
        "new": new,
        "comparison": comparison,
        "sections": list(_sections(request, comparison, states)),
        "editions": files.with_times(files.dumps(comparison.editions)),
        "objectives": [
            [each[side] and showing.objective(each[side], titles) for side in ("before", "after")]
            for each in comparison.objectives
        ],
        "settings": [
            Difference(
                str(_SETTINGS[each["name"]]), marked(_text(each["before"]), _text(each["after"]))
            )
            for each in comparison.settings
        ],
    }


def _sections(
    request: HttpRequest, comparison: Comparison, states: dict[int, str]
) -> Iterator[dict[str, Any]]:
    for kind in KINDS:
        page = Paginator(comparison.questions[kind], _PER_PAGE).get_page(request.GET.get(kind))
        rows = {pk: comparison.row(kind, pk) for pk in page}
        for pk, row in rows.items():
            row["language_name"] = language_in_words(row["language"])
            if kind == "removed" or states.get(pk) in fates.GRAVE:
                row["state"] = showing.STATE_NAMES.get(states.get(pk, ""))
        yield {"kind": kind, "title": _TITLES[kind], "page": page, "rows": rows.values()}


def _text(setting: str | list[str]) -> str:
    return setting if isinstance(setting, str) else ", ".join(setting)
