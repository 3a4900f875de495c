"""The page that proposes a bank's objectives, and adopts them."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from regulations.refusals import Conflict, NotFound
from regulations.relevance.housekeeping import Kind
from review import permissions
from review.banks import editing, proposing, standing
from review.banks.outline import Outline
from review.models import Bank
from review.models.proposals import Proposal
from review.pages.common import REFUSALS, person, show, staff_page
from review.pages.proposals.form import AdoptionForm, objectives_digest

_RANKED_IN_VIEW = 15
_DOUBLE_CLICK = timedelta(seconds=5)
_KINDS = {
    Kind.EXCLUDED: gettext_lazy("Excluded by staff"),
    Kind.PREAMBLE: gettext_lazy("Text before the first provision"),
    Kind.GOVERNANCE: gettext_lazy("How public bodies are run and work together"),
    Kind.PROCEDURE: gettext_lazy("Delegation and committee procedure"),
    Kind.AMENDMENT: gettext_lazy("Amendments to other acts"),
    Kind.FINAL: gettext_lazy("Repeals, entry into force and other formalities"),
}


@staff_page(permissions.REVIEW)
def proposal_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank = get_object_or_404(Bank, slug=slug)
    proposal, form, problem = proposing.latest(bank), None, ""
    if request.method == "POST":
        if not request.user.has_perm(permissions.MANAGE_BANKS):
            raise PermissionDenied
        try:
            if (action := request.POST.get("action")) == "adopt":
                proposal = _shown(bank, request.POST.get("proposal", ""))
                form = _form(proposal, request)
                _adopt(proposal, form, request.POST.get("seen", ""))
            elif action == "stop" and proposal:
                proposing.stop_waiting(proposal)
            elif action in ("propose", "search"):
                proposing.request(bank, person(request), use_model=action == "propose")
            if not (form and form.errors):
                return redirect("review:bank_proposal", slug)
        except REFUSALS as error:
            problem = str(error)
    context: dict[str, Any] = {"bank": bank, "proposal": proposal, "problem": problem}
    context |= _offer(request)
    if proposal and not proposal.is_open:
        context |= _ready(proposal, form or _form(proposal))
        context["can_add"] = (
            context["can_change"] and context["form"].rows and not context["is_folded"]
        )
    status = 400 if request.method == "POST" else 200
    return show(request, "review/proposals/page.html", _("Proposal"), context, status)


def _shown(bank: Bank, uid: str) -> Proposal:
    """The one that the person adjusted, even if somebody has asked for another since."""
    try:
        return bank.proposals.get(uid=UUID(uid))
    except (ValueError, Proposal.DoesNotExist):
        raise NotFound(_("This bank has no such proposal.")) from None


def _form(proposal: Proposal, request: HttpRequest | None = None) -> AdoptionForm:
    return AdoptionForm(
        proposing.outline_of(proposal),
        request.POST if request else None,
        has_objectives=proposal.bank.objectives.exists(),
    )


@transaction.atomic
def _adopt(proposal: Proposal, form: AdoptionForm, seen: str) -> None:
    editing.hold(proposal.bank)
    if seen != objectives_digest(proposal.bank):
        proposal.refresh_from_db()
        if proposal.adopted_at and proposal.adopted_at > timezone.now() - _DOUBLE_CLICK:
            form.errors.clear()
            return
        raise Conflict(
            _("The bank’s objectives have changed since you opened this page. Look at them first.")
        )
    if form.is_valid():
        proposing.adopt(proposal, form.plans(), existing=form.cleaned_data.get("existing"))


def _offer(request: HttpRequest) -> dict[str, Any]:
    try:
        model = proposing.site_model() if request.user.has_perm(permissions.START_RUNS) else ""
    except REFUSALS:
        model = ""
    return {"model": model, "can_change": request.user.has_perm(permissions.MANAGE_BANKS)}


def _ready(proposal: Proposal, form: AdoptionForm) -> dict[str, Any]:
    bank, outline = proposal.bank, proposing.outline_of(proposal)
    titles = dict(bank.regulations.values_list("slug", "title"))
    existing = list(bank.objectives.all())
    return {
        "form": form,
        "outline": outline,
        "is_stale": proposing.is_stale(proposal),
        "existing": existing,
        "is_folded": bool(proposal.adopted_at and existing and not form.is_bound),
        "seen": objectives_digest(bank),
        "total": sum(aim.target for aim in outline.objectives),
        "law_names": _law_names(bank) if len(titles) > 1 else [],
        "first_places": form.places[:_RANKED_IN_VIEW],
        "other_places": form.places[_RANKED_IN_VIEW:],
        "left_out": _left_out(outline),
        "unmatched": [titles.get(slug, slug) for slug in outline.unmatched],
        "empty": [titles.get(slug, slug) for slug in outline.empty],
    }


def _law_names(bank: Bank) -> list[tuple[str, str]]:
    texts = standing.texts_of(bank.regulations.all(), bank.languages)
    return [(text.edition.regulation.slug, text.short_name) for text in texts]


def _left_out(outline: Outline) -> list[tuple[Any, Any]]:
    by_kind = ((name, [i for i in outline.left_out if i.reason == k]) for k, name in _KINDS.items())
    return [(name, items) for name, items in by_kind if items]
