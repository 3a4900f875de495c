"""A bank's questions, to move between its objectives or leave out."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from generation.models import QuestionDraft
from regulations.refusals import Refused
from review import permissions
from review.banks import editing, membership
from review.filtering import QuestionFilter
from review.models import Bank, Objective
from review.pages.banks.common import LIST, address
from review.pages.common import person, show, staff_page

Status = QuestionDraft.Status
PAGE_SIZE = 50
_LEFT_OUT, _OUTSIDE, _BY_PROVISION = "left-out", "outside", "by-provision"


class ViewForm(forms.Form):
    objective = forms.ChoiceField(label=gettext_lazy("Show"), required=False)
    q = forms.CharField(label=gettext_lazy("Words or a provision"), required=False, max_length=200)


class MoveForm(forms.Form):
    questions = forms.ModelMultipleChoiceField(
        QuestionDraft.objects.all(),
        to_field_name="uid",
        label=gettext_lazy("Questions"),
        error_messages={"required": gettext_lazy("Tick at least one question.")},
    )
    to = forms.ChoiceField(
        label=gettext_lazy("Move the ticked questions to"),
        error_messages={
            "required": gettext_lazy("Choose where to move them."),
            "invalid_choice": gettext_lazy("That objective has been removed. Choose another."),
        },
    )


@staff_page(permissions.REVIEW)
def questions_page(request: HttpRequest, slug: str) -> HttpResponse:
    bank = get_object_or_404(Bank, slug=slug)
    objectives = {str(each.uid): each for each in bank.objectives.all()}
    view = ViewForm(request.GET)
    move = MoveForm(request.POST if request.method == "POST" else None)
    _offer(view, move, objectives)
    if move.is_bound and _move(request, bank, move, objectives):
        return redirect(request.get_full_path())
    shown = view.cleaned_data["objective"] if view.is_valid() else ""
    found = QuestionFilter({"q": view.cleaned_data.get("q")}, person(request)).questions()
    found = _among(found, bank, objectives.get(shown, shown))
    page = Paginator(found.values_list("pk", flat=True), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    rows = _rows(bank, list(page), list(objectives.values()))
    ticked = request.POST.getlist("questions")
    context = {
        "bank": bank,
        "form": view,
        "move": move,
        "page": page,
        "list_url": address(LIST, bank, objectives.get(shown)),
        "rows": [row | {"is_ticked": str(row["question"].uid) in ticked} for row in rows],
    }
    status = 400 if move.errors else 200
    return show(request, "review/banks/questions.html", _("Questions"), context, status)


def _offer(view: ViewForm, move: MoveForm, objectives: dict[str, Objective]) -> None:
    named = {uid: f"{number}. {each}" for number, (uid, each) in enumerate(objectives.items(), 1)}
    shown, to = view.fields["objective"], move.fields["to"]
    assert isinstance(shown, forms.ChoiceField) and isinstance(to, forms.ChoiceField)
    shown.choices = {
        "": _("All in the bank"),
        **named,
        _LEFT_OUT: _("Left out of the bank"),
        _OUTSIDE: _("Other questions that could join it"),
    }
    to.choices = {
        "": _("Choose…"),
        **named,
        _LEFT_OUT: _("No objective: leave them out of the bank"),
        _BY_PROVISION: _("Wherever their provisions belong"),
    }


def _move(request: HttpRequest, bank: Bank, form: MoveForm, among: dict[str, Objective]) -> bool:
    if not request.user.has_perm(permissions.MANAGE_BANKS):
        raise PermissionDenied
    if not form.is_valid():
        return False
    questions, to = list(form.cleaned_data["questions"]), form.cleaned_data["to"]
    try:
        if to == _BY_PROVISION:
            editing.unplace_all(bank, questions)
        else:
            editing.place_all(bank, questions, among.get(to))
    except Refused as error:
        form.add_error(None, str(error))
        return False
    count = len(questions)
    if to == _LEFT_OUT:
        told = ngettext(
            "%(count)d question is left out.", "%(count)d questions are left out.", count
        )
    else:
        told = ngettext("%(count)d question is moved.", "%(count)d questions are moved.", count)
    messages.success(request, told % {"count": count})
    return True


def _among(
    questions: QuerySet[QuestionDraft], bank: Bank, shown: Objective | str
) -> QuerySet[QuestionDraft]:
    """Those that count or may yet. A variant is listed only if its original's language is not."""
    questions = questions.filter(
        Q(live__isnull=False) | Q(status__in=(Status.PENDING, Status.OUTDATED)),
        Q(original=None) | ~Q(original__language__in=bank.languages),
        language__in=bank.languages,
    )
    if isinstance(shown, Objective):
        return questions.filter(membership.in_objective(shown))
    left_out = bank.placements.filter(objective=None).values("question")
    is_left_out = Q(pk__in=left_out) | Q(original__in=left_out)
    if shown == _LEFT_OUT:
        return questions.filter(is_left_out)
    if shown == _OUTSIDE:
        could_join = Q(provision__regulation__in=bank.regulations.all()) | Q(provision=None)
        return questions.filter(could_join).exclude(membership.in_bank(bank) | is_left_out)
    return questions.filter(membership.in_bank(bank))


def _rows(bank: Bank, keys: list[int], objectives: list[Objective]) -> list[dict[str, Any]]:
    questions = QuestionDraft.objects.filter(pk__in=keys)
    counted_for = membership.objectives_of(bank, questions)
    by_key = {objective.pk: objective for objective in objectives}
    firsts = membership.objectives_by_provision(bank)
    loaded = questions.select_related("latest", "live", "provision").in_bulk()
    return [
        {
            "question": loaded[key],
            "wording": loaded[key].live or loaded[key].latest,
            "objective": by_key.get(counted_for.get(key, 0)),
            "is_moved": counted_for.get(key) != firsts.get(loaded[key].provision_id or 0),
        }
        for key in keys
    ]
