"""Charts of acceptance, rejection reasons, cost and agreement."""

from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy

from review import permissions
from review.insights.acceptance import Acceptance, Rate, acceptance
from review.insights.agreement import MIN_DOUBLE_REVIEWS, Pair, agreement
from review.insights.costs import Cost, costs
from review.pages.common import show, staff_page
from review.pages.dashboard.drawing import Segment, percent, stacked
from review.pages.dashboard.filters import ChartFilter

_MAX_LABELS = 7
# With more columns than this, their figures would run into each other.
_MAX_FIGURES = 16
_DATES = {"day": "j M", "week": "j M", "month": "M Y"}
_UNITS = {
    "day": (gettext_lazy("Day"), gettext_lazy("Acceptance rate by day")),
    "week": (gettext_lazy("Week"), gettext_lazy("Acceptance rate by week")),
    "month": (gettext_lazy("Month"), gettext_lazy("Acceptance rate by month")),
}
# Translators: Landis and Koch's words for a kappa above each bound.
_STRENGTHS = {
    0.8: gettext_lazy("almost perfect"),
    0.6: gettext_lazy("substantial"),
    0.4: gettext_lazy("moderate"),
    0.2: gettext_lazy("fair"),
    0: gettext_lazy("slight"),
}


@staff_page(permissions.REVIEW)
def charts_page(request: HttpRequest) -> HttpResponse:
    form = ChartFilter(request.GET)
    scope = form.scope()
    found = acceptance(scope)
    by_model = sorted(found.by_model.items(), key=lambda pair: (-pair[1].decided, pair[0]))
    context = {
        "form": form,
        "scope": scope,
        "acceptance": found,
        "timeline": _timeline(found) if found.overall.decided else None,
        "models": [{"name": name, "rate": rate, "bar": _rate_bar(rate)} for name, rate in by_model],
        "reasons": _reasons(found),
        "costs": _costs(costs(scope)),
        "pairs": [_pair(pair) for pair in agreement(scope)],
        "min_double_reviews": MIN_DOUBLE_REVIEWS,
    }
    return show(request, "review/dashboard/charts.html", gettext("Charts"), context)


def _rate_bar(rate: Rate) -> list[Segment]:
    return stacked([("main", rate.as_written), ("soft", rate.after_changes)], rate.decided)


def _timeline(found: Acceptance) -> dict[str, Any]:
    unit, rates = found.over_time()
    # A few columns keep a column's width, and stand in the middle.
    slot = 1 / max(len(rates), 6)
    left, every = (1 - slot * len(rates)) / 2, ceil(len(rates) / _MAX_LABELS)
    columns = [
        {
            "day": day,
            "rate": rate,
            "x": percent(left + slot * (place + 0.15)),
            "middle": percent(left + slot * (place + 0.5)),
            "top": percent(1 - (rate.share or 0)),
            "bar": _rate_bar(rate),
            "label": "" if place % every else date_format(day, _DATES[unit]),
        }
        for place, (day, rate) in enumerate(rates.items())
    ]
    return {
        "unit": unit,
        "unit_name": _UNITS[unit][0],
        "title": _UNITS[unit][1],
        "columns": columns,
        "width": percent(slot * 0.7),
        "has_figures": len(columns) <= _MAX_FIGURES,
        "grid": [(percent(1 - step / 4), f"{step / 4:.0%}") for step in range(5)],
    }


def _reasons(found: Acceptance) -> list[dict[str, Any]]:
    ranked = sorted(found.reasons.items(), key=lambda pair: (-pair[1], pair[0]))
    return [
        {
            "name": name,
            "count": count,
            "share": count / found.reasons.total(),
            "bar": stacked([("main", count)], ranked[0][1]),
        }
        for name, count in ranked
    ]


def _costs(found: list[Cost]) -> list[dict[str, Any]]:
    dearest = max((float(cost.each or 0) for cost in found), default=0)

    def bar(cost: Cost) -> list[Segment]:
        now, at_best = float(cost.each or 0), float(cost.each_at_best or 0)
        return stacked([("main", min(at_best, now)), ("soft", now - at_best)], dearest)

    return [{"cost": cost, "bar": bar(cost)} for cost in found]


def _pair(pair: Pair) -> dict[str, Any]:
    kappa = pair.kappa or 0
    words = (word for bound, word in _STRENGTHS.items() if kappa > bound)
    return {
        "pair": pair,
        "bar": stacked([("main", pair.share or 0)], 1),
        "strength": next(words, gettext("no better than chance")),
    }
