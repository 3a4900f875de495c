"""A bank's translations, by language."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext, gettext_lazy, ngettext

from generation.runs import housekeeping
from generation.runs.budget import Budget
from generation.runs.site_setup import site_config
from generation.runs.translating import check_can_translate, estimate_translation
from regulations.refusals import Conflict, Refused
from review import permissions
from review.models import Bank
from review.pages.common import REFUSALS, person, show, staff_page
from review.stored_names import language_in_words
from review.variants import overview, requests

# Of failures, and of questions to translate by hand, in one language.
MAX_LISTED = 25


class TranslateForm(forms.Form):
    language = forms.CharField(error_messages={"required": gettext_lazy("Choose a language.")})
    budget_usd = forms.DecimalField(
        required=False,
        error_messages={"invalid": gettext_lazy("Give the budget in dollars, such as 2.50.")},
    )


@staff_page(permissions.REVIEW)
def translations_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank, problem = get_object_or_404(Bank, slug=slug), None
    if request.method == "POST":
        try:
            _start(request, bank)
        except REFUSALS as error:
            problem = error
        else:
            return redirect("review:bank_translations", slug)
    languages = overview.of_bank(bank)
    context = {
        "bank": bank,
        "problem": problem,
        "sent": request.POST,
        "listed": f":{MAX_LISTED}",
        "no_worker": any(each.runs for each in languages)
        and not housekeeping.any_worker_is_alive(),
        **_costs(bank, languages),
    }
    status = 409 if isinstance(problem, Conflict) else 400 if problem else 200
    return show(request, "review/variants/bank.html", gettext("Translations"), context, status)


def _start(request: HttpRequest, bank: Bank) -> None:
    if not request.user.has_perm(permissions.START_RUNS):
        raise PermissionDenied
    form = TranslateForm(request.POST)
    if not form.is_valid():
        raise Refused(" ".join(str(why[0]) for why in form.errors.values()))
    if (language := form.cleaned_data["language"]) not in bank.languages:
        raise Refused(gettext("That is not one of this bank's languages."))
    lacking = requests.lacking(bank, language)
    held, questions = requests.held_back(lacking, language), list(lacking)
    budget = Budget(form.cleaned_data["budget_usd"])
    requests.translate(questions, language, person(request), budget=budget)
    questions = [each for each in questions if each.pk not in held]
    if held:
        left_out = ngettext(
            "%(count)d question was left out.", "%(count)d questions were left out.", len(held)
        ) % {"count": len(held)}
        messages.warning(request, " ".join([left_out, *list(dict.fromkeys(held.values()))[:3]]))
    news = ngettext(
        "%(count)d question is being translated into %(language)s. It will come to the inbox.",
        "%(count)d questions are being translated into %(language)s. They will come to the inbox.",
        len(questions),
    )
    messages.success(
        request, news % {"count": len(questions), "language": language_in_words(language)}
    )


def _costs(bank: Bank, languages: list[overview.Progress]) -> dict[str, Any]:
    try:
        config = site_config()
        check_can_translate(config, bank.first_language)
    except REFUSALS as error:
        return {"languages": [(each, None) for each in languages], "no_model": error}
    costs = [estimate_translation(len(each.untranslated), config) for each in languages]
    return {"languages": list(zip(languages, costs, strict=True))}
