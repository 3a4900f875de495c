"""The list of a bank's objectives, where they are renamed, ordered, removed and given targets."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from regulations.refusals import Refused
from review import permissions
from review.banks import adjusting, editing, standing
from review.banks.editing import Plan
from review.models import Bank
from review.pages.banks.objective_forms import RowForm, packed, unpacked
from review.pages.common import show, staff_page

_NEW = "new"


@staff_page(permissions.REVIEW)
def objectives_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank = get_object_or_404(Bank, slug=slug)
    if request.method != "POST":
        return _as_stored(request, bank)
    if not request.user.has_perm(permissions.MANAGE_BANKS):
        raise PermissionDenied
    try:
        seen = unpacked(request.POST.get("seen", ""))
    except Refused as error:
        return _as_stored(request, bank, str(error))
    forms = _as_sent(request.POST, seen)
    kept = [(plan, form) for plan, form in forms if not form["remove"].value()]
    if not all(form.is_valid() for _plan, form in kept):
        return _show(request, bank, seen, forms, _("Nothing was saved. Correct what is marked."))
    wanted = [form.applied_to(plan) for plan, form in kept]
    try:
        adjusting.adjust(bank, seen, wanted)
    except adjusting.Clash as clash:
        advice = _("Nothing was saved. Save again to keep what is shown here.")
        problem = f"{clash} {advice}"
        return _show(request, bank, *_after(clash), problem, 409)
    except Refused as error:
        return _show(request, bank, seen, forms, str(error))
    return _onwards(request, bank, has_changed=wanted != seen)


def _as_sent(sent: QueryDict, seen: Sequence[Plan]) -> list[tuple[Plan, RowForm]]:
    """In the order of the page's rows. One that someone else removed comes back as a new one."""
    known = {str(plan.uid): plan for plan in seen}
    return [
        (known.get(key) or Plan("", 0, {}), RowForm(sent, prefix=key))
        for key in dict.fromkeys(sent.getlist("row"))
    ]


def _after(clash: adjusting.Clash) -> tuple[list[Plan], list[tuple[Plan, RowForm]]]:
    return _bare(clash.stored), _unsent(clash.merged)


def _bare(plans: Sequence[Plan]) -> list[Plan]:
    """This page changes no provisions."""
    return [replace(plan, sources={}) for plan in plans]


def _unsent(plans: Sequence[Plan]) -> list[tuple[Plan, RowForm]]:
    return [
        (plan, RowForm(initial=vars(plan), prefix=str(plan.uid or f"{_NEW}{number}")))
        for number, plan in enumerate(plans)
    ]


def _onwards(request: HttpRequest, bank: Bank, has_changed: bool) -> HttpResponse:
    """Every button saves, so that going on to an objective's provisions loses nothing."""
    then = request.POST.get("then", "")
    if has_changed or not then:
        messages.success(request, _("The objectives are saved."))
    if then == _NEW:
        return redirect("review:new_objective", bank.slug)
    if then in {str(each.uid) for each in bank.objectives.all()}:
        return redirect("review:objective", bank.slug, then)
    return redirect("review:bank_objectives", bank.slug)


def _as_stored(request: HttpRequest, bank: Bank, problem: str = "") -> HttpResponse:
    stored = _bare(editing.plans_of(bank))
    return _show(request, bank, stored, _unsent(stored), problem)


def _show(
    request: HttpRequest,
    bank: Bank,
    seen: Sequence[Plan],
    forms: Sequence[tuple[Plan, RowForm]],
    problem: str = "",
    status: int = 400,
) -> HttpResponse:
    texts = standing.texts_of(bank.regulations.all(), bank.languages)
    by_objective = standing.drawn_on(bank, texts).values()
    drawn = {str(rows[0].source.objective.uid): rows for rows in by_objective}
    context: dict[str, Any] = {
        "bank": bank,
        "seen": packed(seen),
        "rows": [_row(plan, form, drawn.get(str(plan.uid), [])) for plan, form in forms],
        "total": sum(plan.target for plan, _form in forms),
        "names_regulation": len(texts) > 1,
        "problem": problem,
    }
    template = "review/banks/objectives.html"
    return show(request, template, _("Objectives"), context, status if problem else 200)


def _row(plan: Plan, form: RowForm, drawn: list[standing.Drawn]) -> dict[str, Any]:
    is_sound = drawn and all(each.is_usable for each in drawn)
    return {"plan": plan, "form": form, "drawn": drawn, "needs_a_look": not is_sound}
