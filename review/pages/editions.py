"""Comparing a new edition with the current one, and making it current."""

from datetime import date, timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import path, reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from regulations import editions
from regulations.chunks import SectionType
from regulations.models import Edition
from regulations.refusals import Refused
from review import inbox, permissions
from review.amendments import impact, report, switching
from review.amendments.gaps import gaps_in
from review.models import EditionEvent, Effect, InboxItem
from review.pages import redlines
from review.pages.common import person, show, staff_page
from review.watching import memory, watches

# Rows in one list of questions. The report has them all.
MAX_LISTED = 300


class SwitchForm(forms.Form):
    when = forms.ChoiceField(choices=[("now", "now"), ("later", "later")], required=False)
    day = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
    same_act = forms.BooleanField(required=False)
    compared_with = forms.CharField(required=False)

    def chosen_day(self, edition: Edition) -> date | None:
        """None means now."""
        is_valid = self.is_valid()
        day: date | None = self.cleaned_data.get("day")
        is_later = self.cleaned_data.get("when") == "later"
        if not is_valid or (is_later and day is None):
            raise Refused(gettext("Choose the day from which the text is to be current."))
        if not is_later and day not in (None, edition.current_from):
            raise Refused(
                gettext("Choose “Set the date”, or clear the date to make the text current now.")
            )
        if is_later and day and day <= timezone.localdate():
            raise Refused(gettext("Choose a day after today, or make the text current now."))
        return day if is_later else None


def page_of(edition: Edition) -> str:
    return f"{reverse('review:regulation', args=[edition.regulation.slug])}?edition={edition.uid}"


def staged_context(edition: Edition) -> dict[str, Any]:
    """For the regulation's page: what this text would change, or what is left to do since."""
    if not edition.is_current:
        return {"amendment": _summary(edition, None) | _warnings(edition)}
    later = edition.regulation.editions.filter(language=edition.language, pk__gt=edition.pk)
    staged = {*switching.scheduled(edition), *later.filter(replacements=None)}
    watch = watches.watch_on(edition)
    at_source = watch.found if watch and watch.found != edition else None
    if at_source and not at_source.replacements.exists():
        staged.add(at_source)
    event = impact.last_change(edition)
    return {
        "amendment": {"event": event, **_left_to_do(edition)} if event else None,
        "staged_texts": sorted(staged, key=lambda each: -each.pk),
        "at_source": at_source,
    }


@staff_page(permissions.REVIEW)
def changes_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition = get_object_or_404(Edition, uid=uid)
    event = _event(request, edition)
    if edition.is_current and event is None:
        messages.info(
            request, gettext("This is the first text in its language: it has changed nothing.")
        )
        return redirect(page_of(edition))
    context = _summary(edition, event)
    context |= (_left_to_do(edition) if edition.is_current else {}) if event else _warnings(edition)
    context |= {
        "edition": edition,
        "back": page_of(edition),
        "provisions": redlines.provisions(editions.comparison(context["old"], edition)),
        "groups": _groups(context["rows"]),
        "history": switching.history(edition),
        "tomorrow": timezone.localdate() + timedelta(days=1),
    }
    title = gettext("Changes to %(title)s") % {"title": edition.title}
    return show(request, "review/changes.html", title, context)


@staff_page(permissions.REVIEW)
def impact_report(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition = get_object_or_404(Edition, uid=uid)
    event = _event(request, edition)
    # A file for auditors, which reads the same whoever downloads it.
    with translation.override(None):
        summary = _summary(edition, event)
        content = report.impact_csv(summary["old"], edition, summary["rows"], event)
    response = HttpResponse(content, "text/csv; charset=utf-8")
    name = f"{edition.regulation.slug}-{'impact' if event else 'expected-impact'}.csv"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


@staff_page(permissions.UPLOAD)
@require_POST
def make_current(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition, form = get_object_or_404(Edition, uid=uid), SwitchForm(request.POST)
    try:
        day, given = form.chosen_day(edition), form.cleaned_data
        switching.make_current(
            edition,
            person(request),
            day,
            same_act=given["same_act"],
            compared_with=given["compared_with"],
        )
    except Refused as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _made_current(day))
    return redirect("review:changes", uid)


@staff_page(permissions.UPLOAD)
@require_POST
def cancel_date(request: HttpRequest, uid: UUID) -> HttpResponse:
    try:
        switching.cancel_date(get_object_or_404(Edition, uid=uid), person(request))
    except Refused as error:
        messages.error(request, str(error))
    else:
        messages.success(
            request, gettext("The date is cancelled. The current text stays as it is.")
        )
    return redirect("review:changes", uid)


@staff_page(permissions.UPLOAD)
@require_POST
def discard(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition = get_object_or_404(Edition, uid=uid)
    try:
        memory.discard(edition)
    except Refused as error:
        messages.error(request, str(error))
        return redirect("review:changes", uid)
    news = gettext("%(file)s is discarded. You can upload it again.")
    messages.success(request, news % {"file": edition.file_name})
    return redirect("review:regulation", edition.regulation.slug)


def _made_current(day: date | None) -> str:
    if day is None:
        return gettext("This text is now current.")
    return gettext("This text will become current on %(day)s.") % {"day": date_format(day, "j F Y")}


def _event(request: HttpRequest, edition: Edition) -> EditionEvent | None:
    """The change on record to show. With none, a text that is not current is previewed."""
    for event in edition.events.filter(action=EditionEvent.Action.MADE_CURRENT):
        if str(event.pk) == request.GET.get("change"):
            return event
    return impact.last_change(edition) if edition.is_current else None


def _summary(edition: Edition, event: EditionEvent | None) -> dict[str, Any]:
    old = event.previous if event else editions.current_beside(edition)
    rows = impact.recorded(event) if event else impact.expected(edition)
    comparison = editions.comparison(old, edition)
    return {
        "event": event,
        "old": old,
        "rows": rows,
        "counts": impact.counts(rows),
        "changes": comparison.to_json(),
        "without_recitals": old and SectionType.RECITAL in comparison.left_out,
    }


def _warnings(edition: Edition) -> dict[str, Any]:
    others = switching.scheduled(edition).exclude(pk=edition.pk)
    return {"cautions": editions.cautions(edition), "also_scheduled": others}


def _left_to_do(edition: Edition) -> dict[str, Any]:
    items = inbox.waiting().filter(
        question__provision__regulation=edition.regulation_id,
        question__text_language=edition.language,
    )
    outdated = items.filter(reason=InboxItem.Reason.OUTDATED)
    to_confirm = items.filter(reason=InboxItem.Reason.TO_CONFIRM)
    return {
        "outdated": {"count": outdated.count(), "first": outdated.first()},
        "to_confirm": {"count": to_confirm.count(), "first": to_confirm.first()},
        "gaps": gaps_in(edition),
    }


def _groups(rows: list[impact.Row]) -> list[dict[str, Any]]:
    groups = {each: [row for row in rows if row.outcome == each] for each in Effect.Outcome}
    return [
        {"outcome": outcome, "rows": found[:MAX_LISTED], "count": len(found)}
        for outcome, found in groups.items()
        if found
    ]


urlpatterns = [
    path("changes/", changes_page, name="changes"),
    path("impact.csv", impact_report, name="impact_report"),
    path("current/", make_current, name="make_current"),
    path("current/cancel/", cancel_date, name="cancel_date"),
    path("discard/", discard, name="discard_edition"),
]
