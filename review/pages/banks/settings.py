"""Makes, changes and deletes a bank."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from regulations.models import Regulation
from regulations.refusals import Conflict, Refused
from review import permissions
from review.banks import editing, proposing, standing
from review.models import Bank
from review.pages.banks.bank_form import BankForm, TextsForm
from review.pages.common import REFUSALS, person, show, staff_page

# What a proposal is made from.
_BASIS = {"audience", "syllabus", "regulations", "wanted"}


@staff_page(permissions.MANAGE_BANKS)
def new_page(request: HttpRequest) -> HttpResponse:
    if not Regulation.objects.exists():
        return redirect("review:banks")
    form = BankForm(request.POST if request.method == "POST" else None, None, person(request))
    if form.is_valid():
        goal = form.goal()
        try:
            bank = editing.create_bank(user=goal.pop("owner"), **goal)
        except Refused as error:
            form.add_error(None, str(error))
        else:
            return _to_the_proposal(request, bank, use_model=True)
    return _show(request, "review/banks/new.html", _("New bank"), form, {})


@staff_page(permissions.MANAGE_BANKS)
def settings_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank = get_object_or_404(Bank, slug=slug)
    form = BankForm(request.POST if request.method == "POST" else None, bank, person(request))
    context: dict[str, Any] = {"bank": bank}
    if form.is_valid():
        changes, agrees = form.changes(), "drop_provisions" in request.POST
        try:
            editing.update_bank(bank, drop_provisions=agrees, **changes)
        except Refused as error:
            form.add_error(None, str(error))
            context["bank"] = get_object_or_404(Bank, slug=slug)
            context["asks_to_drop"] = isinstance(error, editing.StillDrawnOn)
        else:
            messages.success(request, _("The bank is saved."))
            if changes.keys() & _BASIS:
                # Saving spends nothing. The proposal's page offers the model.
                return _to_the_proposal(request, bank, use_model=False)
            return redirect("review:bank", slug)
    return _show(request, "review/banks/settings.html", _("Settings"), form, context)


@staff_page(permissions.MANAGE_BANKS)
def texts_part(request: HttpRequest) -> HttpResponse:
    return render(request, "review/banks/lacking.html", {"texts": _texts(request.GET)})


@staff_page(permissions.MANAGE_BANKS)
def delete_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank, status = get_object_or_404(Bank, slug=slug), 200
    if request.method == "POST":
        try:
            editing.delete_bank(bank)
        except Conflict:
            status = 409
        except Refused:
            return redirect("review:banks")
        else:
            told = _("“%(name)s” is deleted. Its questions stay with their regulations.")
            messages.success(request, told % {"name": bank.name})
            return redirect("review:banks")
    context = {"bank": bank, "is_released": bank.releases.exists()}
    return show(request, "review/banks/delete.html", _("Delete the bank"), context, status)


def _to_the_proposal(request: HttpRequest, bank: Bank, *, use_model: bool) -> HttpResponse:
    try:
        proposing.request(bank, person(request), use_model=use_model)
    except REFUSALS as error:
        messages.warning(request, str(error))
    return redirect("review:bank_proposal", bank.slug)


def _texts(chosen: Any) -> list[standing.Text]:
    form = TextsForm(chosen)
    if not form.is_valid():
        return []
    return standing.texts_of(form.cleaned_data["regulations"], form.languages())


def _show(
    request: HttpRequest, template: str, title: str, form: BankForm, context: dict[str, Any]
) -> HttpResponse:
    context |= {"form": form, "texts": _texts(form.data if form.is_bound else form.initial)}
    return show(request, template, title, context, 400 if form.errors else 200)
