"""A bank's releases, and which was the latest on a day."""

from datetime import date
from itertools import pairwise
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from review import permissions
from review.models import Bank
from review.pages.common import show, staff_page
from review.pages.releases.comparing import choices_of
from review.releases import reading, showing, since

_PER_PAGE = 20


@staff_page(permissions.REVIEW)
@require_safe
def releases_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank = get_object_or_404(Bank, slug=slug)
    page = Paginator(bank.releases.order_by("-pk"), _PER_PAGE).get_page(request.GET.get("page"))
    later = since.of_each(list(page))
    times = bank.releases.values_list("pk", "signed_at")
    until = {pk: following for (pk, _), (_, following) in pairwise(times)}
    rows = [
        {"signed": showing.layout(e.manifest), "later": later[e.pk], "until": until.get(e.pk)}
        for e in page
    ]
    context = {"bank": bank, "page": page, "rows": rows, "choices": choices_of(bank)}
    context |= _in_force(bank, request.GET.get("on", ""))
    status = 400 if "problem" in context else 200
    return show(request, "review/releases/list.html", gettext("Releases"), context, status)


def _in_force(bank: Bank, typed: str) -> dict[str, Any]:
    if not typed:
        return {}
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        return {"problem": gettext("Give the day as year, month and day, such as 2030-03-31.")}
    release = reading.latest_on(day, bank).first()
    shown = release and showing.layout(release.manifest, since.of(release))
    return {"typed_day": day.isoformat(), "day": day, "in_force": shown}
