"""Uploading a regulation, and following the upload until it is read or has failed."""

from collections.abc import Iterator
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
from regulations import alignment, kept_files
from regulations.alignment_report import State, entries_of
from regulations.comparison.provisions import OPERATIVE
from regulations.limits import MAX_FILE_BYTES, MAX_PAGES, MEGABYTE
from regulations.models import Edition, Upload
from regulations.slugs import MAX_SLUG_LENGTH
from regulations.summaries import contents
from regulations.uploads import receiving
from review import permissions
from review.pages.common import REFUSALS, person, show, staff_page
from review.pages.editions import page_of
from review.pages.language_choices import language_choices
from review.stored_names import language_in_words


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
        _tell_once(request, messages.INFO, gettext("That upload has been discarded."))
        return redirect("review:upload")
    if upload.edition:
        for level, news in _news(upload.edition, is_repeat=upload.is_repeat):
            _tell_once(request, level, news)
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


def _news(edition: Edition, *, is_repeat: bool) -> Iterator[tuple[int, str]]:
    if is_repeat:
        yield messages.INFO, gettext("This file was already stored, so no copy was made.")
        return
    # Translators: in the past tense, as in “Read 180 recitals, 113 articles.”
    yield messages.SUCCESS, gettext("Read %(contents)s.") % {"contents": contents(edition)}
    others = edition.regulation.editions.exclude(pk=edition.pk)
    if others.filter(language=edition.language).exists():
        return
    if first := others.filter(is_current=True).order_by("pk").first():
        entries = entries_of(alignment.between(edition, first))
        states = [entry.state for entry in entries if entry.chunk.section_type in OPERATIVE]
        aligned = states.count(State.ALIGNED)
        news = gettext(
            "It joined the %(language)s text of this regulation, and replaces nothing. "
            "Provisions that align: %(aligned)d of %(all)d."
        ) % {"language": language_in_words(first.language), "aligned": aligned, "all": len(states)}
        yield messages.SUCCESS if aligned == len(states) else messages.WARNING, news


def _tell_once(request: HttpRequest, level: int, news: str) -> None:
    """Each poll that ends before a slow reload does starts another, and each reload comes here."""
    unread: Any = messages.get_messages(request)
    is_told = news in map(str, unread)
    # Looking at them would otherwise count as showing them.
    unread.used = False
    if not is_told:
        messages.add_message(request, level, news)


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
