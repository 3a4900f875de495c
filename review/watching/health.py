"""What Health and `quizsite doctor` say of watches and email. It contacts nothing."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from review.assignments import reviewers
from review.health import Check
from review.models.watches import Notice, Watch
from review.watching import mailing

_NAMED = 5


def checks() -> list[Check]:
    return [_watches(), _email()]


def _watches() -> Check:
    """Never "fail": another site's fault is no reason for `doctor` to exit with an error."""
    name, total = _("Watches"), Watch.objects.count()
    if not total:
        return Check(name, "ok", _("No regulation is watched."))
    rows = Watch.objects.select_related("regulation")
    said = []
    if failing := list(rows.filter(failures__gt=0)):
        line = ngettext("%(count)d is failing.", "%(count)d are failing.", len(failing))
        said += [line % {"count": len(failing)}]
        said += [f"{watch}: {watch.problem}" for watch in failing[:_NAMED]]
    if unheard := rows.exclude(owner__in=reviewers().exclude(email=""))[:_NAMED]:
        names = {"watches": ", ".join(map(str, unheard))}
        said += [_("No owner with an email address: %(watches)s.") % names]
    line = ngettext("%(count)d text is watched.", "%(count)d texts are watched.", total)
    return Check(name, "note" if said else "ok", " ".join([line % {"count": total}, *said]))


def _email() -> Check:
    name, unsent = _("Email"), Notice.objects.filter(sent_at=None)
    count = unsent.count()
    line = ngettext("%(count)d email waits.", "%(count)d emails wait.", count)
    waiting = f" {line % {'count': count}}" if count else ""
    if not mailing.is_set_up():
        advice = _("Not set up, so no watch can tell its owner. Set `QUIZSITE_SMTP_URL`.")
        return Check(name, "note", advice + waiting)
    if failed := unsent.exclude(problem="").last():
        return Check(name, "note", failed.problem + waiting)
    server = {"host": settings.SMTP.get("host", ""), "sender": settings.DEFAULT_FROM_EMAIL}
    return Check(name, "ok", _("Set up: through %(host)s, from %(sender)s.") % server + waiting)
