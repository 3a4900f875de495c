"""Uploading a regulation, and following the upload until it is read or has failed."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.files.storage import default_storage
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy

from generation.intake import ocr
from generation.runs.housekeeping import any_worker_is_alive
from regulations import kept_files
from regulations.limits import MAX_FILE_BYTES, MAX_PAGES, MEGABYTE
from regulations.models import Edition, Upload
from regulations.slugs import MAX_SLUG_LENGTH
from regulations.summaries import contents
from regulations.uploads import receiving
from review import permissions
from review.pages.common import REFUSALS, person, show, staff_page
from review.pages.editions import page_of
from review.pages.language_choices import language_choices


class UploadForm(forms.Form):
    file = forms.FileField(required=False, label=gettext_lazy("File"))
    url = forms.CharField(required=False, label=gettext_lazy("Or an address or CELEX number"))
    language = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Language of an EU act"),
        choices=lambda: [("", gettext("As in the address, or English")), *language_choices()],
    )
    slug = forms.CharField(
        required=False, max_length=MAX_SLUG_LENGTH, label=gettext_lazy("Short name (optional)")
    )
    ocr = forms.BooleanField(required=False)


@staff_page(permissions.UPLOAD)
def upload_page(request: HttpRequest) -> HttpResponse:
    form = UploadForm(initial={"slug": request.GET.get("slug", "")})
    if request.method == "POST":
        form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        data = form.cleaned_data
        try:
            upload = receiving.receive(
                person(request),
                file=data["file"],
                source=data["url"],
                language=data["language"],
                slug=data["slug"],
                use_ocr=data["ocr"],
            )
        except REFUSALS as error:
            form.add_error(None, str(error))
        else:
            return redirect("review:upload_progress", upload.uid)
    context = {
        "form": form,
        "has_ocr": ocr.is_available(),
        "uploads": receiving.unfinished().reverse(),
        "max_megabytes": MAX_FILE_BYTES // MEGABYTE,
        "max_pages": number_format(MAX_PAGES, force_grouping=True),
    }
    status = 400 if form.errors else 200
    return show(request, "review/upload.html", gettext("Upload a regulation"), context, status)


@staff_page(permissions.UPLOAD)
def progress_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    upload = Upload.objects.filter(uid=uid).first()
    if "HX-Request" in request.headers and not (upload and upload.is_open):
        return HttpResponse(headers={"HX-Refresh": "true"})
    if upload is None:
        messages.info(request, gettext("That upload has been discarded."))
        return redirect("review:upload")
    if upload.edition:
        if upload.is_repeat:
            messages.info(request, gettext("This file was already stored, so no copy was made."))
        else:
            # Translators: in the past tense, as in “Read 180 recitals, 113 articles.”
            news = gettext("Read %(contents)s.")
            messages.success(request, news % {"contents": contents(upload.edition)})
        return redirect(page_of(upload.edition))
    context: dict[str, Any] = {
        "upload": upload,
        "slug": request.POST.get("slug", upload.slug),
        "has_ocr": ocr.is_available(),
        "no_worker": upload.is_open and not any_worker_is_alive(),
    }
    if request.method == "POST":
        try:
            return _act(request, upload)
        except REFUSALS as error:
            context["problem"] = str(error)
    status = 400 if "problem" in context else 200
    return show(request, "review/upload_progress.html", gettext("Upload"), context, status)


def _act(request: HttpRequest, upload: Upload) -> HttpResponse:
    action = request.POST.get("action")
    if action == "discard":
        receiving.discard(upload)
        messages.success(request, gettext("The upload is discarded."))
        return redirect("review:upload")
    receiving.retry(upload, slug=request.POST.get("slug", "").strip(), use_ocr=action == "ocr")
    return redirect("review:upload_progress", upload.uid)


@staff_page(permissions.UPLOAD)
def uploaded_file(request: HttpRequest, uid: UUID) -> Any:
    return _attachment(get_object_or_404(Upload.objects.exclude(sha256=""), uid=uid))


@staff_page(permissions.REVIEW)
def original_file(request: HttpRequest, uid: UUID) -> Any:
    return _attachment(get_object_or_404(Edition, uid=uid))


def _attachment(row: Upload | Edition) -> FileResponse:
    try:
        file = default_storage.open(kept_files.path_of(row.sha256))
    except FileNotFoundError:
        raise Http404 from None
    # Never as a page: a saved web page would run its scripts as this site.
    return FileResponse(
        file, as_attachment=True, filename=row.file_name, content_type="application/octet-stream"
    )
