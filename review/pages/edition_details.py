"""What editors change about an edition: its details, its summary and what is excluded."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from generation.intake import details, summarising
from regulations import citations
from regulations.models import Edition, Provision
from review import permissions
from review.pages.common import REFUSALS, show, staff_page
from review.pages.contents import table_of_contents
from review.pages.editions import page_of
from review.pages.language_choices import language_choices


class DetailsForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Title"), max_length=1000)
    identifier = forms.CharField(
        label=gettext_lazy("Identifier"),
        required=False,
        max_length=200,
        help_text=gettext_lazy("a later file with the same one joins this act"),
    )
    date = forms.DateField(
        label=gettext_lazy("Date"),
        required=False,
        help_text=gettext_lazy("of this text"),
        widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"),
    )

    def __init__(self, edition: Edition, request: HttpRequest) -> None:
        initial = {
            "title": edition.title,
            "identifier": citations.identifier_of(edition),
            "date": edition.date,
            "language": edition.language,
        }
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        self.fields["language"] = forms.ChoiceField(
            label=gettext("Language"),
            choices=language_choices(edition.language),
            help_text=gettext("questions already written stay in theirs"),
        )


@staff_page(permissions.UPLOAD)
def details_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition = get_object_or_404(Edition, uid=uid)
    form = DetailsForm(edition, request)
    if form.is_valid():
        data = form.cleaned_data
        title, identifier = (" ".join(data[name].split()) for name in ("title", "identifier"))
        try:
            details.correct(
                edition.pk,
                title=title,
                identifier=identifier,
                day=data["date"],
                language=data["language"],
            )
        except REFUSALS as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, gettext("The details are saved."))
            return redirect(page_of(edition))
    context = {"form": form, "edition": edition, "back": page_of(edition)}
    status = 400 if form.errors else 200
    title = gettext("Details of %(title)s") % {"title": edition.title}
    return show(request, "review/details.html", title, context, status)


@staff_page(permissions.UPLOAD)
@require_POST
def ask_for_summary(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition = get_object_or_404(Edition, uid=uid)
    try:
        summarising.ask_a_worker(edition)
    except REFUSALS as error:
        messages.error(request, str(error))
    return redirect(page_of(edition))


@staff_page(permissions.UPLOAD)
def exclusions_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition = get_object_or_404(Edition, uid=uid)
    chunks = list(edition.chunks.select_related("provision").defer("content"))
    if request.method == "POST":
        # Only what this person changed, so that a colleague's changes in the meantime stand.
        now, before = (set(request.POST.getlist(name)) for name in ("provisions", "before"))
        provisions = {chunk.label: chunk.provision_id for chunk in chunks}
        with transaction.atomic():
            excluded, included = (
                Provision.objects.filter(
                    pk__in=[provisions[label] for label in labels & provisions.keys()]
                ).update(excluded=is_excluded)
                for labels, is_excluded in ((now - before, True), (before - now, False))
            )
        news = ngettext(
            "%(excluded)s provision excluded, and %(included)s included again.",
            "%(excluded)s provisions excluded, and %(included)s included again.",
            excluded,
        )
        number = number_format(excluded, force_grouping=True)
        messages.success(request, news % {"excluded": number, "included": included})
        return redirect(page_of(edition))
    ticked = {chunk.label for chunk in chunks if chunk.provision.excluded}
    context = {
        "edition": edition,
        "back": page_of(edition),
        "before": sorted(ticked),
        "groups": table_of_contents(edition, chunks, ticked),
    }
    title = gettext("Exclusions in %(title)s") % {"title": edition.title}
    return show(request, "review/exclusions.html", title, context)
