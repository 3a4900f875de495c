"""The quality report of the bank."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from generation import quality
from review import permissions
from review.pages.common import show, staff_page
from review.pages.dashboard.filters import RegulationFilter
from review.quality_rows import rows_of


@staff_page(permissions.REVIEW)
def quality_page(request: HttpRequest) -> HttpResponse:
    form = RegulationFilter(request.GET)
    report = quality.of_bank(form.chosen("regulation"))
    context = {"form": form, "quality": rows_of(report) if report["questions"] else None}
    return show(request, "review/quality.html", gettext("Quality of the bank"), context)
