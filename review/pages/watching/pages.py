"""Setting up the watch on a regulation's text, and how it is doing."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from generation.runs.housekeeping import any_worker_is_alive
from regulations.fetching import sources
from regulations.fetching.consolidations import version_named
from regulations.models import Edition
from regulations.refusals import Refused
from review import permissions
from review.assignments import reviewers
from review.models import Chore
from review.models.watches import Watch
from review.pages.common import person, show, staff_page
from review.pages.editions import page_of
from review.people import name_on_record
from review.watching import mailing, status, watches

_INTERVALS = {
    1: gettext_lazy("Every hour"),
    watches.DAILY: gettext_lazy("Every day"),
    7 * 24: gettext_lazy("Every week"),
    30 * 24: gettext_lazy("Every 30 days"),
}


class AddressForm(forms.Form):
    email = forms.EmailField(
        label=gettext_lazy("Your email address"),
        max_length=watches.MAX_ADDRESS_LENGTH,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class WatchForm(AddressForm):
    owner = forms.ChoiceField(
        label=gettext_lazy("Owner"), help_text=gettext_lazy("gets the emails")
    )
    interval_hours = forms.TypedChoiceField(label=gettext_lazy("How often"), coerce=int)
    field_order = ["interval_hours", "owner", "email"]

    def __init__(self, request: HttpRequest, watch: Watch | None) -> None:
        user, hours = person(request), watch.interval_hours if watch else watches.DAILY
        owners = {each.username: name_on_record(each) for each in reviewers()}
        owner = watch.owner if watch and watch.owner and watch.owner.username in owners else user
        initial = {"owner": owner.username, "interval_hours": hours, "email": user.email}
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        intervals = [(each, _how_often(each)) for each in sorted({*_INTERVALS, hours})]
        for name, choices in (("owner", list(owners.items())), ("interval_hours", intervals)):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = choices
        self.fields["email"].required = False
        self.fields["email"].help_text = _("for the watches that you own")


def watch_context(edition: Edition) -> dict[str, Any]:
    """For the card on the regulation's page, and on the watch's own."""
    rows = status.with_details().filter(regulation=edition.regulation_id, language=edition.language)
    if not (watch := rows.first()):
        return {"source": watches.source_of(edition)}
    notices = list(watch.notices.all())
    return {
        "watch": watch,
        "owner": name_on_record(watch.owner) if watch.owner else "",
        "how_often": _how_often(watch.interval_hours),
        "email": status.email_state(watch, reviewers().filter(pk=watch.owner_id or 0).exists()),
        "awaited": version_named(watch.awaited_version),
        "notices": notices[: status.NOTICES_SHOWN],
        "unsent": next((each for each in notices if each.problem), None),
        "no_worker": not any_worker_is_alive(),
        "no_scheduler": not Chore.scheduler_is_alive(),
    }


@staff_page(permissions.REVIEW)
def watch_page(request: HttpRequest, slug: str, language: str) -> HttpResponse:
    edition = _current(slug, language)
    context: dict[str, Any] = {"watching": watch_context(edition)}
    if request.user.has_perm(permissions.MANAGE_BANKS):
        context["form"] = form = WatchForm(request, context["watching"].get("watch"))
        try:
            if form.is_valid():
                return _save(request, edition, form.cleaned_data)
        except Refused as error:
            context["problem"] = str(error)
    elif request.method == "POST":
        raise PermissionDenied
    return _show(request, edition, context)


@staff_page(permissions.REVIEW)
def status_part(request: HttpRequest, slug: str, language: str) -> HttpResponse:
    """Polled during a check. It has nothing to say until that has ended."""
    edition = _current(slug, language)
    if (watch := watches.watch_on(edition)) and watch.is_checking:
        return HttpResponse(status=204)
    context = {"edition": edition, "watching": watch_context(edition), "is_fresh": True}
    return render(request, "review/watching/status.html", context)


@staff_page(permissions.MANAGE_BANKS)
@require_POST
def check_now(request: HttpRequest, slug: str, language: str) -> HttpResponse:
    edition = _current(slug, language)
    if watch := watches.watch_on(edition):
        watches.check_now(watch)
    else:
        messages.error(request, _("This text is no longer watched."))
    return redirect(page_of(edition))


@staff_page(permissions.MANAGE_BANKS)
@require_POST
def stop(request: HttpRequest, slug: str, language: str) -> HttpResponse:
    edition = _current(slug, language)
    if watch := watches.watch_on(edition):
        watches.remove(watch)
    messages.success(request, _("This text is no longer watched."))
    return redirect(page_of(edition))


@staff_page(permissions.REVIEW)
@require_POST
def give_address(request: HttpRequest, slug: str, language: str) -> HttpResponse:
    edition, form = _current(slug, language), AddressForm(request.POST)
    context: dict[str, Any] = {"watching": watch_context(edition), "address_form": form}
    try:
        if form.is_valid():
            watches.give_address(person(request), form.cleaned_data["email"])
            messages.success(request, _("Your email address is saved."))
            return redirect(page_of(edition))
    except Refused as error:
        context["problem"] = str(error)
    return _show(request, edition, context)


@transaction.atomic
def _save(request: HttpRequest, edition: Edition, given: dict[str, Any]) -> HttpResponse:
    watches.set_watch(
        edition.regulation,
        edition.language,
        watches.find_owner(given["owner"]),
        interval_hours=given["interval_hours"],
        site_url=request.build_absolute_uri("/").rstrip("/"),
    )
    if given["email"] not in ("", person(request).email):
        watches.give_address(person(request), given["email"])
    messages.success(request, _("This text is watched."))
    return redirect(page_of(edition))


def _show(request: HttpRequest, edition: Edition, context: dict[str, Any]) -> HttpResponse:
    watch = context["watching"].get("watch")
    source = watch.source if watch else context["watching"]["source"]
    if watch and watch.owner == request.user and "form" not in context:
        context.setdefault("address_form", AddressForm(initial={"email": watch.owner.email}))
    context |= {
        "edition": edition,
        "back": page_of(edition),
        "source": source,
        "act": source and sources.act_of(source),
        "can_email": mailing.is_set_up(),
    }
    title = _("Watching %(title)s") % {"title": edition.title}
    code = 400 if request.method == "POST" else 200
    return show(request, "review/watching/watch.html", title, context, code)


def _current(slug: str, language: str) -> Edition:
    return get_object_or_404(Edition, regulation__slug=slug, language=language, is_current=True)


def _how_often(hours: int) -> str:
    other = ngettext("Every %(count)d hour", "Every %(count)d hours", hours) % {"count": hours}
    return str(_INTERVALS.get(hours, other))
