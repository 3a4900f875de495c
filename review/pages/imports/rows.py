"""What the preview and the result list, a tab at a time."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest
from django.utils.translation import gettext, gettext_lazy

from generation.questions.types import question_from_json
from regulations.models import Regulation
from review.edits import LOST_ON_IMPORT
from review.filtering import TYPE_NAMES
from review.imports.checking import PROVISION
from review.imports.plan import Cause
from review.imports.repeats import DUPLICATE
from review.models import Import
from review.words import Words

_PAGE_SIZE = 50
_CAUSES = {
    Cause.UNREADABLE: gettext_lazy("Cannot be imported"),
    Cause.DIFFERENT: gettext_lazy("Here already, in other words"),
    Cause.LINKED: gettext_lazy("Given a provision"),
    Cause.PRESENT: gettext_lazy("Here already"),
}
_WAYS = {
    "quote": gettext_lazy("by its quotes"),
    "citation": gettext_lazy("by its citation"),
    "mention": gettext_lazy("cited in its text"),
    "search": gettext_lazy("by search"),
}


@dataclass(frozen=True)
class Tab:
    name: str
    title: Words
    rows: list[dict[str, Any]]


def of_preview(report: dict[str, Any], request: HttpRequest) -> dict[str, Any]:
    new, slug = report["would_import"], report["regulation"]
    tabs = [
        Tab("new", gettext("New"), new),
        Tab(
            "changed", gettext("Changed in reading"), [q for q in new if _fails(q, LOST_ON_IMPORT)]
        ),
        Tab(
            "doubtful",
            gettext("Link to check"),
            [q for q in new if q["provision"] and _fails(q, PROVISION)],
        ),
        Tab("unlinked", gettext("Not linked"), [q for q in new if slug and not q["provision"]]),
        Tab("duplicate", gettext("Possible duplicates"), [q for q in new if _fails(q, DUPLICATE)]),
    ]
    context = _shown([*tabs, *_skipped(report["skipped"])], request)
    types = Counter(TYPE_NAMES[question["type"]] for question in new)
    return context | {
        "report": report,
        "regulation": Regulation.objects.filter(slug=slug).first() if slug else None,
        "new": len(new),
        "linked": sum(bool(question["provision"]) for question in new),
        "types": types.most_common(),
        "causes": Counter(each["cause"] for each in report["skipped"]),
        "questions": [_question(row) for row in context["page"] if "cause" not in row],
    }


def of_result(record: Import, request: HttpRequest) -> dict[str, Any]:
    counts = record.origins.aggregate(new=Count("pk"), linked=Count("question__provision"))
    causes = Counter(each["cause"] for each in record.skipped)
    return {
        "record": record,
        "causes": causes,
        **counts,
        **_shown(_skipped(record.skipped), request),
    }


def _skipped(skipped: list[dict[str, Any]]) -> list[Tab]:
    return [
        Tab(cause, title, [each for each in skipped if each["cause"] == cause])
        for cause, title in _CAUSES.items()
    ]


def _shown(tabs: list[Tab], request: HttpRequest) -> dict[str, Any]:
    tabs = [tab for tab in tabs if tab.rows]
    wanted = [tab for tab in tabs if tab.name == request.GET.get("show")]
    current = next(iter(wanted or tabs), None)
    page = Paginator(current.rows if current else [], _PAGE_SIZE).get_page(request.GET.get("page"))
    return {"tabs": tabs, "current": current, "page": page}


def _question(row: dict[str, Any]) -> dict[str, Any]:
    asked = question_from_json(row)
    return row | {
        "asked": asked,
        "type_name": TYPE_NAMES[asked.type],
        "way": _WAYS.get(row["linked_by"]),
        "failed": [each for each in row["findings"] if each["status"] == "failed"],
    }


def _fails(question: dict[str, Any], check: str) -> bool:
    return any(f["check"] == check and f["status"] == "failed" for f in question["findings"])
