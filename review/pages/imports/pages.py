"""Uploading a file of questions, its preview, and what an import did."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from generation.audit.reading import MAX_QUESTION_CHARS, MAX_QUESTIONS
from regulations import limits
from review import permissions
from review.imports import previews
from review.imports.previews import Preview
from review.models import Import
from review.pages.common import REFUSALS, person, show, staff_page
from review.pages.imports import rows
from review.pages.imports.form import ImportForm

_LISTED = 20
_LIMITS = {
    "megabytes": limits.MAX_FILE_BYTES // limits.MEGABYTE,
    "unpacked_megabytes": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE,
    "packed_files": limits.MAX_PACKED_FILES,
    "questions": MAX_QUESTIONS,
    "characters": MAX_QUESTION_CHARS,
}


@staff_page(permissions.UPLOAD)
def imports_page(request: HttpRequest) -> HttpResponse:
    is_posted = request.method == "POST"
    form = ImportForm(request.POST, request.FILES) if is_posted else ImportForm()
    earlier = Import.objects.defer("skipped").annotate(count=Count("origins")).order_by("-pk")
    context: dict[str, Any] = {"form": form, "limits": _LIMITS, "imports": earlier[:_LISTED]}
    if form.is_valid():
        chosen, file = form.cleaned_data, form.cleaned_data["file"]
        try:
            uid = previews.make(
                person(request),
                file.read(limits.MAX_FILE_BYTES + 1),
                file.name,
                chosen["regulation"],
                chosen["language"],
                chosen["format"] or None,
            )
            return redirect("review:import", uid)
        except REFUSALS as error:
            context["problem"] = str(error)
    return show(
        request, "review/imports/upload.html", gettext("Import"), context, 400 if is_posted else 200
    )


@staff_page(permissions.UPLOAD)
def import_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    """The preview, and under the same address the result once it is confirmed."""
    preview = previews.find(uid, person(request))
    if record := Import.objects.filter(uid=uid).first():
        if request.method == "POST":
            return redirect("review:import", uid)
        return show(
            request, "review/imports/result.html", str(record), rows.of_result(record, request)
        )
    if preview is None:
        return show(request, "review/imports/gone.html", gettext("Import"), {}, 404)
    context = {}
    if request.method == "POST":
        try:
            return _decide(request, preview)
        except REFUSALS as error:
            context["problem"] = str(error)
    title = gettext("Preview of %(file)s") % {"file": preview.report["file"]}
    status = 409 if context else 200
    context |= rows.of_preview(preview.report, request)
    return show(request, "review/imports/preview.html", title, context, status)


def _decide(request: HttpRequest, preview: Preview) -> HttpResponse:
    if "cancel" in request.POST:
        preview.discard()
        return redirect("review:imports")
    preview.confirm(person(request))
    # Also if a second click has done it first.
    if Import.objects.filter(uid=preview.uid).exists():
        return redirect("review:import", preview.uid)
    messages.info(
        request, gettext("Nothing was added: every question that can be read is here already.")
    )
    return redirect("review:imports")
