"""Formats and filters, as the pages describe them."""

from django.utils.translation import gettext_lazy

from generation.models import QuestionDraft
from regulations.plurals import counted
from review.exports.selecting import GOALS
from review.filtering import ORDERS, TYPE_NAMES
from review.formats import FORMATS
from review.models import Export
from review.pages.listing.filter_bar import LABELS
from review.questions import ALL

Status = QuestionDraft.Status
STATUS_NAMES = {
    "": "Accepted: the bank",
    ALL: "Any, accepted or not",
    **{each.value: each.label for each in Status if each != Status.ACCEPTED},
}
_GROUPS = {
    "For a learning system": {
        "moodle": "The best for Moodle. Every type, with feedback.",
        "canvas": "The best for Canvas. Every type, with feedback.",
        "qti21": "For most other learning and testing systems.",
        "qti30": "For systems that read the newest QTI.",
        "gift": "Moodle’s text format. No questions with several gaps.",
        "aiken": "One right option only. No feedback or citation.",
    },
    "For people": {
        "docx": "To print, with a separate answer key.",
        "xlsx": "A row for each question, to read or edit.",
        "csv": "The same rows, for any spreadsheet.",
    },
    "For programs": {
        "json": "Everything, with evidence and approvals.",
        "jsonl": "The same, one question to a line.",
    },
}
_OTHERS = "Other formats"
RELEASE_LABEL = gettext_lazy("Release")
_NAMES = {"bank": "", "release": RELEASE_LABEL} | LABELS | {"ids": "Ticked", "focus": "Focus"}
_VALUES = {"status": STATUS_NAMES, "type": TYPE_NAMES, "order": ORDERS}


def format_groups() -> list[tuple[str, list[tuple[str, str, str]]]]:
    """Each heading, with its formats' names, titles and uses."""
    described = {name for group in _GROUPS.values() for name in group}
    groups = _GROUPS | {_OTHERS: {name: "" for name in FORMATS if name not in described}}
    return [
        (heading, [(name, FORMATS[name].title, use) for name, use in group.items()])
        for heading, group in groups.items()
        if group
    ]


def filters_in_words(export: Export) -> list[str]:
    shown = {
        name: _VALUES.get(name, {}).get(value, value) for name, value in export.filters.items()
    }
    then = (export.bank_name, export.release_name, export.objective_title)
    shown |= {name: called for name, called in zip(GOALS, then, strict=True) if called}
    if "ids" in shown:
        shown["ids"] = counted(shown["ids"].count(",") + 1, "question")
    return [f"{label}: {shown[name]}" for name, label in _NAMES.items() if name in shown]
