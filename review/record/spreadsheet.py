"""The record as CSV: a row for each revision, decision and effect of an amendment."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from django.utils import translation

from generation.questions.types import question_from_json
from review.cells import formula_safe
from review.differences import DELETED, INSERTED, plain_fields
from review.models import Effect
from review.record.building import Record
from review.record.events import Entry, timeline
from review.record.extract import Extract

COLUMNS = (
    "Question id", "Regulation", "Provision", "Time (UTC)", "Kind", "Entry", "Revision", "Event",
    "By", "Account", "Reason", "Comment", "Opinion", "Ruling", "Bulk action", "Automatic",
    "Undoes entry", "Undone by entry", "Approvals required", "Own answer", "Own score",
    "Question", "Answer", "Evidence", "Changes", "Models and prompt versions", "Failed checks",
    "Source file", "Source SHA-256", "Status now", "Revision in the bank", "Blind opinion withheld",
    "Translation of", "Translation", "Renders revision", "Original approved by",
)  # fmt: skip
_MARKS = {DELETED: "[-{}-]", INSERTED: "[+{}+]"}

Row = dict[str, Any]


def lines(extract: Extract) -> Iterator[str]:
    # The byte-order mark is what tells Excel that this is UTF-8.
    yield "\ufeff" + _text([dict(zip(COLUMNS, COLUMNS, strict=True))])
    for record in extract.records():
        with translation.override(None):
            text = _text(_rows(record))
        yield text


def _rows(record: Record) -> Iterator[Row]:
    revisions = {each["number"]: each for each in record["revisions"]}
    editions = {each["id"]: each for each in record["editions"]}
    # The text that each revision was last measured against, as time goes by.
    texts = {number: each["edition"] for number, each in revisions.items()}
    for kind, entry in timeline(record):
        number = entry["revision"]
        text = entry.get("to_edition", texts[number])
        if not entry.get("through_original"):
            texts[number] = text
        source = editions.get(text, {})
        yield {
            "Question id": record["id"],
            "Regulation": record["regulation"],
            "Provision": record["provision"],
            "Time (UTC)": f"{entry['at']:%Y-%m-%d %H:%M:%S}",
            "Kind": kind.capitalize(),
            "Revision": number,
            "Question": revisions[number]["content"]["question"],
            "Source file": source.get("file_name"),
            "Source SHA-256": source.get("sha256"),
            "Status now": record["status"],
            "Revision in the bank": record["revision_in_bank"],
            "Blind opinion withheld": record["blind_opinion_withheld"],
            **(_translation(record, revisions[number], entry) if "variant_of" in record else {}),
            **_CELLS[kind](entry),
        }


def _translation(record: Record, revision: Entry, entry: Entry) -> Row:
    """With what the revision rendered at the time."""
    first, *later = revision["renders"]
    rendered = [first, *(each for each in later if each["at"] <= entry["at"])][-1]
    return {
        "Translation of": record["variant_of"]["id"],
        "Translation": revision["translation"].capitalize(),
        "Renders revision": rendered["revision"],
        "Original approved by": "; ".join(
            each["by"] or "Automatic" for each in rendered["approved_by"]
        ),
    }


def _revision(revision: Entry) -> Row:
    quotes = [f"{each['pinpoint']}: {each['quote']}" for each in revision["evidence"]]
    quotes += [f"Not found in the law: {quote}" for quote in revision["unlocated_quotes"]]
    maker = revision["made_by"]
    event = "Revised" if revision["based_on"] else "Drafted"
    by, comment = maker["name"] or "Rule-based writer", revision["refinement_notes"]
    if maker["kind"] == "import":
        event, by, comment = "Imported", maker["by"] or "Command line", f"From {maker['name']}"
    return {
        "Event": event,
        "By": by,
        "Comment": comment,
        "Undone by entry": revision["undone_by"],
        "Answer": "\n".join(_answer(revision["content"])),
        "Evidence": "\n".join(quotes),
        "Changes": "\n".join(map(_change, revision["differences"])),
        "Models and prompt versions": "\n".join(
            f"{call['role']}: {call['model']}, {call['prompt_version']}"
            for call in revision["model_calls"]
        ),
        "Failed checks": "\n".join(
            f"{each['check']}: {each['message']}"
            for checks in revision["checks"]
            for each in checks["failed"]
        ),
    }


def _answer(content: dict[str, Any]) -> Iterator[str]:
    question = question_from_json(content)
    for blank, choices in question.choice_sets.items():
        for letter, option in choices.lettered.items():
            key = " (key)" if option in choices.keys else ""
            yield f"{blank} {letter}{key}. {option.text} | {option.explanation}".lstrip()
    for label, text in plain_fields(question.answer_json()).items():
        if text:
            yield f"{label}: {text}"


def _change(difference: Entry) -> str:
    words = "".join(_MARKS.get(kind, "{}").format(text) for kind, text in difference["pieces"])
    note = f" ({difference['note']})" if difference["note"] else ""
    return f"{difference['label']}{note}: {words}"


def _decision(decision: Entry) -> Row:
    own = decision["own_answer"]
    return {
        "Entry": decision["entry"],
        "Event": decision["decision"],
        "By": decision["by"],
        "Account": decision["account"],
        "Reason": decision["reason_text"],
        "Comment": decision["comment"],
        "Opinion": decision["opinion"],
        "Ruling": decision["ruling"],
        "Bulk action": decision["bulk"],
        "Automatic": decision["automatic"],
        "Undoes entry": decision["undoes"],
        "Undone by entry": decision["undone_by"],
        "Approvals required": decision["approvals_required"],
        "Own answer": own and (own["answer"] or "(asked for the key)"),
        "Own score": own and own["score"],
    }


def _amendment(amendment: Entry) -> Row:
    return {
        "Event": Effect.Outcome(amendment["outcome"]).label,
        "By": amendment["made_current"]["by"],
        "Reason": " ".join(reason["message"] for reason in amendment["reasons"]),
        "Comment": amendment["made_current"]["description"],
        "Changes": "\n".join(
            f"{each['pinpoint']}: [-{each['old']}-][+{each['new']}+]"
            for reason in amendment["reasons"]
            for each in reason["passages"]
        ),
    }


_CELLS = {"revision": _revision, "decision": _decision, "amendment": _amendment}


def _text(rows: Iterable[Row]) -> str:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writerows({column: _cell(value) for column, value in row.items()} for row in rows)
    return file.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return "" if value is None else formula_safe(str(value))
