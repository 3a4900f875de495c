"""A bank's page for generating: the estimate, the pilot, and filling the gaps."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from generation.runs.housekeeping import any_worker_is_alive
from regulations.refusals import Conflict, NotFound, Refused
from review import permissions
from review.banks import estimating, feedback, filling, pilot, progress
from review.banks.gaps import Survey
from review.banks.membership import find_objective
from review.models import Bank
from review.pages.common import REFUSALS, person, show, staff_page
from review.pages.filling.forms import BudgetForm, OrderForm
from review.pages.run_form import budget_in


@staff_page(permissions.REVIEW)
def fill_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank = get_object_or_404(Bank, slug=slug)
    if request.GET.get("part") == "progress":
        return _progress_part(request, bank)
    is_sent = request.method == "POST"
    if is_sent and not request.user.has_perm(permissions.START_RUNS):
        raise PermissionDenied
    context, status = _progress(bank), 200
    if request.GET.get("part") == "estimate":
        # htmx would move the controls that it preserves into a reply that it does not show.
        context["fills"] = []
    try:
        context["form"] = form = OrderForm(request.POST if is_sent else request.GET)
        if is_sent and request.POST.get("action") != "estimate":
            if _act(request, bank, form):
                return redirect("review:bank_fill", bank.slug)
            status = 400
    except REFUSALS as error:
        context["problem"] = str(error)
        status = (409 if isinstance(error, Conflict) else 400) if is_sent else 200
    if "form" in context:
        context |= _before_spending(bank, context["form"])
    return show(request, "review/filling/page.html", _("Generate"), context, status)


def _act(request: HttpRequest, bank: Bank, form: OrderForm) -> bool:
    action, user = request.POST.get("action"), person(request)
    if action in ("resume", "cancel"):
        _control(request, bank, action)
        return True
    if not form.is_valid():
        return False
    config, budget = form.config(), budget_in(form)
    if action == "pilot":
        filling.pilot(bank, user, config=config, budget=budget)
    elif action == "fill" or "objective" in request.POST:
        name = request.POST.get("objective")
        objective = None if name is None else find_objective(name, bank)
        filling.fill_gaps(bank, user, objective=objective, config=config, budget=budget)
    else:
        raise Refused(_("Choose the pilot, or filling the gaps."))
    messages.success(request, _("The questions have been ordered."))
    return True


def _control(request: HttpRequest, bank: Bank, action: str) -> None:
    fills = {str(fill.pk): fill for fill in bank.fills.all()}
    if not (fill := fills.get(request.POST.get("fill", ""))):
        raise NotFound(_("This bank has no such runs."))
    if action == "cancel":
        progress.cancel(fill, person(request).username)
        return
    form = BudgetForm(request.POST, prefix="new")
    for field in form:
        if field.errors:
            raise Refused(f"{field.label}: {field.errors[0]}")
    progress.resume(fill, budget_in(form), person(request).username)


def _before_spending(bank: Bank, form: OrderForm) -> dict[str, Any]:
    try:
        config = form.config()
        estimate = estimating.estimate(bank, config)
    except REFUSALS as error:
        return {"no_estimate": str(error)}
    survey, latest = estimate.survey, pilot.latest(bank)
    context = {
        "estimate": estimate,
        "rows": [
            (gap, survey.warnings(gap), estimate.to_translate_for(gap)) for gap in survey.gaps
        ],
        "warned": sum(bool(survey.warnings(gap)) for gap in survey.gaps),
        "is_rule_based": config.is_rule_based,
        "pilot": latest,
        "has_started": bank.fills.exists(),
        "feedback": feedback.of(bank),
        "has_filled": bank.fills.filter(is_pilot=False).exists(),
    }
    if estimate.to_write and not (latest and latest.is_open):
        trial = Survey(bank, config, most=pilot.SIZE)
        size = sum(gap.to_write for gap in trial.gaps)
        context["offer"] = {"size": size, "cost": estimating.cost_of_writing(trial).cost_usd}
    return context


def _progress(bank: Bank) -> dict[str, Any]:
    fills = progress.of(bank)
    is_active = any(fill.is_active for fill in fills)
    return {
        "bank": bank,
        "fills": fills,
        "is_active": is_active,
        "no_worker": not any_worker_is_alive(),
    }


def _progress_part(request: HttpRequest, bank: Bank) -> HttpResponse:
    context = _progress(bank)
    response = render(request, "review/filling/progress.html", context)
    if not context["is_active"]:
        response["HX-Trigger"] = "runs-ended"
    return response
