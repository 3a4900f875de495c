"""Shows what a release would hold and what falls short, and signs it."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext

from generation.models import QuestionDraft
from regulations.refusals import Conflict, Refused
from review import permissions
from review.banks.membership import in_bank
from review.models import Bank
from review.models.releases import Release
from review.pages.common import person, show, staff_page
from review.people import name_on_record
from review.releases import preview, showing, signing
from review.releases.comparing import Comparison

_SENT_TWICE_WITHIN = timedelta(minutes=1)


@staff_page(permissions.MANAGE_BANKS)
def new_release_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank, status = get_object_or_404(Bank, slug=slug), 200
    context: dict[str, Any] = {name: request.POST.get(name, "") for name in ("name", "statement")}
    if request.method == "POST":
        try:
            release = _sign(request, bank, context["name"], context["statement"])
        except Refused as refusal:
            context["problem"], status = str(refusal), 409 if isinstance(refusal, Conflict) else 400
        else:
            return redirect("review:release", bank.slug, release.uid)
    now = preview.of(bank)
    pending = QuestionDraft.objects.filter(in_bank(bank), status=QuestionDraft.Status.PENDING)
    context |= {
        "bank": bank,
        "signed": showing.layout(now.to_json()),
        "seen": now.seen,
        # What they acknowledged must be what is on the page.
        "acknowledged": "acknowledge" in request.POST and request.POST.get("seen") == now.seen,
        "waiting": pending.count(),
        "previous": bank.releases.last(),
        "signer": name_on_record(person(request)),
        "max_name": str(signing.MAX_NAME),
        "max_statement": str(signing.MAX_STATEMENT),
    }
    return show(request, "review/releases/new.html", gettext("Prepare a release"), context, status)


def _sign(request: HttpRequest, bank: Bank, name: str, statement: str) -> Release:
    user, seen = person(request), request.POST.get("seen")
    if not seen:
        raise Refused(gettext("Look at what the release will hold before you sign it."))
    try:
        release = signing.sign(
            bank, user, name, statement, acknowledge="acknowledge" in request.POST, seen=seen
        )
    except Conflict:
        if same := _just_signed(bank, user, name, statement):
            return same
        raise
    messages.success(request, gettext("The release “%(name)s” is signed.") % {"name": release.name})
    return release


def _just_signed(bank: Bank, user: User, name: str, statement: str) -> Release | None:
    """What the same form made when it was sent the first time."""
    recent = bank.releases.filter(signed_at__gt=timezone.now() - _SENT_TWICE_WITHIN)
    same = recent.filter(signer=user, name=signing.clean_name(name)).first()
    if same and same.manifest["statement"] == signing.clean_statement(statement):
        return same if Comparison(same).is_same else None
    return None
