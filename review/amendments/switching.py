"""Staff's choice of the current text, now or from a date, and the record of it."""

from datetime import date

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from regulations import editions
from regulations.models import Edition
from regulations.refusals import Conflict
from review.models import EditionEvent
from review.people import name_on_record

Action = EditionEvent.Action


@transaction.atomic
def make_current(
    edition: Edition,
    user: User | None,
    day: date | None = None,
    *,
    same_act: bool = False,
    compared_with: str | None = None,
) -> None:
    """At once, unless the day is yet to come. `compared_with` is the id of the text on show."""
    editions.lock(edition)
    is_later = day is not None and day > timezone.localdate()
    if edition.is_current:
        if is_later:
            raise Conflict(gettext("This text is current already."))
        return
    current = editions.current_beside(edition)
    if compared_with and current and compared_with != str(current.uid):
        raise Conflict(
            gettext("Another text has become current meanwhile. Look at the comparison again.")
        )
    if not is_later:
        editions.make_current(edition, user, same_act=same_act)
        # Otherwise an older text's date would undo this one.
        for older in scheduled(edition).filter(date__lt=edition.date or date.min):
            cancel_date(older, user)
        return
    editions.check_doubt(edition, same_act)
    if rival := scheduled(edition).filter(current_from=day).exclude(pk=edition.pk).first():
        raise Conflict(
            gettext("%(file_name)s is set to become current on that day. Cancel that first.")
            % {"file_name": rival.file_name}
        )
    if edition.current_from != day:
        edition.current_from = day
        edition.save(update_fields=["current_from"])
        _record(edition, Action.SCHEDULED, user, day=day, doubt=edition.doubt)


@transaction.atomic
def cancel_date(edition: Edition, user: User | None) -> None:
    editions.lock(edition)
    if edition.current_from is None:
        raise Conflict(
            gettext("This text is current already.")
            if edition.is_current
            else gettext("This text has no date set.")
        )
    _record(edition, Action.CANCELLED, user, day=edition.current_from)
    edition.current_from = None
    edition.save(update_fields=["current_from"])


def scheduled(edition: Edition) -> QuerySet[Edition]:
    """The texts in its language that have a date to become current."""
    siblings = Edition.objects.filter(regulation=edition.regulation_id, language=edition.language)
    return siblings.exclude(current_from=None).order_by("current_from")


def history(edition: Edition) -> QuerySet[EditionEvent]:
    """Of all the texts in its language, newest first."""
    events = EditionEvent.objects.filter(
        edition__regulation=edition.regulation_id, edition__language=edition.language
    )
    return events.select_related("edition", "previous").order_by("-pk")


def record_change(
    edition: Edition, previous: Edition | None, user: User | None, due: date | None, doubt: str
) -> EditionEvent:
    """A date that falls due is the doing of whoever set it."""
    if due and (setting := edition.events.filter(action=Action.SCHEDULED).last()):
        user = setting.user
    return _record(edition, Action.MADE_CURRENT, user, previous=previous, day=due, doubt=doubt)


def _record(edition: Edition, action: str, user: User | None, **details: object) -> EditionEvent:
    name = name_on_record(user) if user else ""
    return EditionEvent.objects.create(
        edition=edition, action=action, user=user, user_name=name, **details
    )
