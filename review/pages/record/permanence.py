"""Tells someone who tries to change the record why they cannot, and what to do instead."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from regulations.models import Regulation
from review import permissions
from review.pages.common import show, staff_page


@staff_page(permissions.REVIEW)
def regulation_stays(request: HttpRequest, pk: int) -> HttpResponse:
    context = {"regulation": get_object_or_404(Regulation, pk=pk)}
    return show(
        request, "review/record/regulation_stays.html", gettext("Not deleted"), context, 403
    )


@staff_page(permissions.REVIEW)
def decision_stays(request: HttpRequest) -> HttpResponse:
    return show(request, "review/record/decision_stays.html", gettext("Not changed"), {}, 403)
