"""Chooses a part of the record, and a format for it."""

from typing import Any

from django.db.models import Count
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from generation.models import QuestionDraft
from regulations.models import Regulation
from regulations.refusals import Refused
from review import approvals, belonging, permissions
from review.filtering import QuestionFilter
from review.pages.common import person, show, staff_page
from review.pages.record import sending
from review.record.extract import Extract

_STATUSES = {
    "": gettext_lazy("Every question, including those rejected, withdrawn or discarded"),
    QuestionDraft.Status.ACCEPTED.value: gettext_lazy("Only those in the bank now"),
}


@staff_page(permissions.REVIEW)
def bank_record_page(request: HttpRequest) -> Any:
    """It takes the query of the list of questions, so any selection has a record."""
    wanted, problem = QuestionFilter(request.GET, person(request)), ""
    if choice := request.GET.get("format"):
        try:
            if choice not in sending.CHOICES:
                raise Refused(sending.unknown_format(choice))
            return sending.send(request, Extract.of_selection(wanted), choice)
        except Refused as refusal:
            problem = str(refusal)
    narrowing = {name: str(value) for name, value in wanted.chosen.items() if name != "order"}
    regulations = _regulations()
    status = narrowing.pop("status", "") if narrowing.get("status", "") in _STATUSES else ""
    is_offered = narrowing.get("regulation") in {each["slug"] for each in regulations}
    context = {
        "regulations": regulations,
        "totals": {key: sum(each[key] for each in regulations) for key in ("questions", "in_bank")},
        "slug": narrowing.pop("regulation") if is_offered else "",
        "statuses": _STATUSES,
        "status": status,
        "narrowing": narrowing,
        "problem": problem,
    }
    title = gettext("Export for an auditor")
    return show(request, "review/record/bank.html", title, context, 400 if problem else 200)


def _regulations() -> list[dict[str, Any]]:
    """Those that have questions."""
    counted = QuestionDraft.objects.annotate(law=belonging.regulation_id()).values_list("law")
    counts = {pk: rest for pk, *rest in counted.annotate(Count("pk"), Count("live"))}
    strict = approvals.strict_regulations()
    return [
        {
            "slug": regulation.slug,
            "title": regulation.title,
            "questions": counts[regulation.pk][0],
            "in_bank": counts[regulation.pk][1],
            "needs_two": regulation.pk in strict,
        }
        for regulation in Regulation.objects.order_by("title")
        if regulation.pk in counts
    ]
