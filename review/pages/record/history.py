"""One question's printable record."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import get_language, gettext

from generation.models import QuestionDraft
from review import permissions
from review.exports import log
from review.pages.common import person, show, staff_page
from review.pages.record import sending
from review.record import document
from review.record.extract import Extract


@staff_page(permissions.REVIEW)
def record_page(request: HttpRequest, uid: UUID) -> Any:
    question = get_object_or_404(QuestionDraft, uid=uid)
    extract, choice = Extract.of_question(question, person(request)), request.GET.get("format")
    if choice in sending.CHOICES:
        return sending.send(request, extract, choice)
    context = {
        **extract.stamp(),
        **document.layout(next(extract.records(get_language()))),
        "exports": log.holding(question, person(request)),
        "problem": choice and sending.unknown_format(choice),
    }
    return show(
        request,
        "review/record/page.html",
        gettext("Record of a question"),
        context,
        400 if choice else 200,
    )
