"""The log of decisions."""

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from review import permissions
from review.models import Review
from review.pages.common import person, show, staff_page
from review.record.log import DecisionFilter

PAGE_SIZE = 50


@staff_page(permissions.REVIEW)
def log_page(request: HttpRequest) -> HttpResponse:
    form = DecisionFilter(request.GET, person(request))
    # Ids first, so that the rows before a late page are passed over without their joins.
    ids = form.decisions().values_list("pk", flat=True)
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    decisions = Review.objects.filter(pk__in=list(page)).annotate(
        undoing=F("undone_by"),
        stem=F("revision__stem"),
        number=F("revision__number"),
        uid=F("revision__question__uid"),
        label=F("revision__question__provision__label"),
        slug=F("revision__question__provision__regulation__slug"),
    )
    context = {"form": form, "page": page, "decisions": decisions.order_by("-pk")}
    status = 400 if form.errors else 200
    return show(request, "review/record/log.html", gettext("Log of decisions"), context, status)
