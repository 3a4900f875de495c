"""The export page's filter bar: that of the list, or the fewer filters that suit a release."""

from dataclasses import replace
from typing import Any

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.translation import gettext

from generation.models import QuestionDraft
from regulations.refusals import Refused
from review.exports.releases import Released
from review.filtering import ORDERS, QuestionFilter
from review.models.releases import Release
from review.pages.exports.wording import RELEASE_LABEL, STATUS_NAMES, ticked_in_words
from review.pages.listing.filter_bar import LABELS, Control, bar_context, controls_for, short_title
from review.releases import reading


def filter_bar(query: dict[str, str], user: User) -> dict[str, Any]:
    # A release's objective may no longer be the bank's.
    unasked = {"status": ""} | ({"objective": ""} if "release" in query else {})
    of_the_list = QuestionFilter(query | unasked, user)
    status = query.get("status", "").removeprefix(QuestionDraft.Status.ACCEPTED)
    changes: dict[str, dict[str, Any]] = {
        "status": {"value": status, "options": STATUS_NAMES},
        "order": {"options": ORDERS | {"": gettext("In the usual order")}},
    }
    shown = query | {name: str(value) for name, value in of_the_list.chosen.items()}
    controls = [replace(c, **changes.get(c.name, {})) for c in controls_for(of_the_list, shown)]
    if ids := query.get("ids"):
        controls.append(
            Control("ids", gettext("Ticked"), ids, {"": gettext("Any"), ids: ticked_in_words(ids)})
        )
    if focus := query.get("focus"):
        controls.append(Control("focus", gettext("Focus"), focus, None))
    if "release" in query:
        controls = _of_a_release(query, controls)
    return bar_context(of_the_list, reverse("review:export"), controls)


def _of_a_release(query: dict[str, str], controls: list[Control]) -> list[Control]:
    """One that does not suit it stays while it has a value, so that it can be taken off."""
    kept = [each for each in controls if each.value or each.name in reading.FILTERS]
    try:
        named = Released({name: query.get(name) for name in ("bank", "release", "objective")})
    except Refused:
        return [Control("release", RELEASE_LABEL, query["release"], None), *kept]
    releases = Release.objects.filter(bank=named.release.bank).order_by("-pk")
    bank, release = short_title(named.bank_name), named.filters["release"]
    names = {str(uid): f"{bank} · {name}" for uid, name in releases.values_list("uid", "name")}
    objectives = {"": gettext("Any")} | {
        each["id"]: short_title(f"{each['number']}. {each['title']}")
        for each in named.release.manifest["objectives"]
    }
    return [
        Control("release", RELEASE_LABEL, release, names),
        Control("objective", LABELS["objective"], named.filters.get("objective", ""), objectives),
        *(each for each in kept if each.name not in ("bank", "objective")),
    ]
