"""Uploading questions for an audit, and its report."""

import json
from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext, gettext_lazy

from generation import gate
from generation.audit.audits import audit_json, findings_by_question
from generation.checks.findings import Outcome
from generation.drafts import RULES
from generation.models import Audit
from generation.questions.types import question_from_json
from generation.runs import housekeeping, reports
from generation.runs.site_setup import site_config
from regulations.limits import MAX_FILE_BYTES
from regulations.models import Edition
from review import permissions
from review.imports.auditing import audit_file
from review.pages.common import REFUSALS, person, show, staff_page
from review.pages.run_form import BudgetField, TokenBudgetField, budget_in, model_choices

_PAGE_SIZE = 50
_PAIRS_SHOWN = 200


class AuditForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("Questions"))
    edition = forms.ModelChoiceField(
        Edition.objects.filter(is_current=True),
        required=False,
        label=gettext_lazy("Regulation"),
        empty_label=gettext_lazy("None"),
    )
    model = forms.ChoiceField(required=False, label=gettext_lazy("Checked by"), initial=RULES)
    budget = BudgetField()
    token_budget = TokenBudgetField()

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        model = self.fields["model"]
        assert isinstance(model, forms.ChoiceField)
        model.choices = model_choices(site_config(), gettext("Code checks alone (no cost)"))


@staff_page(permissions.START_RUNS)
def audits_page(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"audits": Audit.objects.defer("report").order_by("-pk")[:20]}
    try:
        posted = (request.POST, request.FILES) if request.method == "POST" else ()
        context["form"] = form = AuditForm(*posted)
        if form.is_valid():
            data, file = form.cleaned_data, form.cleaned_data["file"]
            audit = audit_file(
                file.read(MAX_FILE_BYTES + 1),
                file.name,
                data["edition"],
                site_config(data["model"]),
                budget=budget_in(form),
                user=person(request),
            )
            return redirect("review:audit", audit.uid)
    except REFUSALS as error:
        context["problem"] = str(error)
    return show(
        request,
        "review/audits.html",
        gettext("Audit"),
        context,
        400 if request.method == "POST" else 200,
    )


@staff_page(permissions.READ_RUNS)
def audit_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    audit = get_object_or_404(Audit, uid=uid)
    report = audit_json(audit)
    if "download" in request.GET:
        response = HttpResponse(
            json.dumps(report, ensure_ascii=False, indent=2), "application/json"
        )
        response["Content-Disposition"] = 'attachment; filename="audit.json"'
        return response
    rows = [
        {
            **stored,
            "failed": gate.ranked(findings),
            "not_run": [each for each in findings if each.outcome is Outcome.NOT_RUN],
            "confirmed": any(
                each.check == "key_confirmed" and not each.failed for each in findings
            ),
            "has_issue": any(each.is_issue for each in findings),
        }
        for stored, findings in zip(
            audit.report["questions"], findings_by_question(audit), strict=True
        )
    ]
    rows.sort(key=lambda row: (not row["has_issue"], not row["failed"]))
    page = Paginator(rows, _PAGE_SIZE).get_page(request.GET.get("page"))
    stems = {row["id"]: row["content"]["question"] for row in rows}
    run = audit.run
    context = {
        "audit": audit,
        "report": report,
        "page": page,
        "rows": [row | {"asked": question_from_json(row["content"])} for row in page],
        "with_issues": sum(row["has_issue"] for row in rows),
        "with_warnings": sum(bool(row["failed"]) and not row["has_issue"] for row in rows),
        "pairs": [
            (
                title,
                len(report[name]),
                [[(i, stems[i]) for i in pair] for pair in report[name][:_PAIRS_SHOWN]],
            )
            for name, title in (
                ("duplicates", gettext("Duplicates")),
                ("enemies", gettext("One gives away the other")),
            )
        ],
        "progress": run and reports.progress(run),
        "no_worker": run and run.is_active and not housekeeping.any_worker_is_alive(),
    }
    return show(request, "review/audit.html", str(audit), context)
