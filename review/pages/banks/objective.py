"""One objective, with the provisions of all the bank's regulations to pick from."""

from dataclasses import replace
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from regulations.refusals import Refused
from review import permissions
from review.banks import adjusting, editing
from review.banks.editing import Plan
from review.models import Bank
from review.pages.banks.objective_forms import ObjectiveForm, packed, unpacked
from review.pages.banks.picker import Picker
from review.pages.common import show, staff_page

_BLANK = Plan("", 10, {})


@staff_page(permissions.MANAGE_BANKS)
def objective_page(request: HttpRequest, slug: str, uid: UUID | None = None) -> HttpResponse:
    bank = get_object_or_404(Bank, slug=slug)
    picker = Picker(bank, uid)
    if request.method == "POST":
        return _save(request, picker)
    seen = _stored(picker)
    if uid and not seen:
        raise Http404
    plan = seen[0] if seen else _BLANK
    return _show(request, picker, seen, plan, ObjectiveForm(initial=vars(plan)))


def _stored(picker: Picker) -> list[Plan]:
    return [plan for plan in editing.plans_of(picker.bank) if plan.uid == picker.uid]


def _save(request: HttpRequest, picker: Picker) -> HttpResponse:
    bank, form, seen = picker.bank, ObjectiveForm(request.POST), _stored(picker)
    plan = replace(_BLANK, sources=picker.sources(request.POST.getlist("provisions")))
    try:
        seen = unpacked(request.POST.get("seen", ""))[:1]
        if not form.is_valid():
            raise Refused(_("Nothing was saved. Correct what is marked."))
        plan = replace(form.applied_to(plan), uid=seen[0].uid if seen else None)
        adjusting.adjust(bank, seen, [plan])
    except adjusting.Clash as clash:
        seen = [each for each in clash.stored if each.uid == plan.uid]
        [plan] = [each for each in clash.merged if each.uid == (plan.uid if seen else None)]
        advice = _("Nothing was saved. Save again to keep what is shown here.")
        problem = f"{clash} {advice}"
        return _show(request, picker, seen, plan, ObjectiveForm(initial=vars(plan)), problem, 409)
    except Refused as error:
        return _show(request, picker, seen, plan, form, str(error), 400)
    messages.success(request, _("“%(title)s” is saved.") % {"title": plan.title})
    return redirect("review:bank_objectives", bank.slug)


def _show(
    request: HttpRequest,
    picker: Picker,
    seen: list[Plan],
    plan: Plan,
    form: ObjectiveForm,
    problem: str = "",
    status: int = 200,
) -> HttpResponse:
    context = {
        "bank": picker.bank,
        "form": form,
        "seen": packed(seen),
        "laws": picker.laws(plan.sources),
        "ticked": len(plan.sources),
        "problem": problem,
    }
    title = seen[0].title if seen else _("New objective")
    return show(request, "review/banks/objective.html", title, context, status)
