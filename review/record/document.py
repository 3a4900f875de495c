"""Lays the record out for a person to read or print."""

import base64
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import get_template
from django.utils import translation

from generation.questions.types import question_from_json
from review.differences import marked
from review.models import Effect, Review
from review.record.building import Record
from review.record.events import Entry, timeline
from review.record.extract import Extract

_STYLESHEETS = [f"quizsite/{name}.css" for name in ("colours", "site", "differences", "record")]
# What users write is escaped, so it cannot hold this.
_PLACE_OF_QUESTIONS = "<!-- questions -->"


def page(extract: Extract) -> Iterator[str]:
    """For the site to serve. Its content security policy allows only linked styles."""
    return _document(extract, {"stylesheets": _STYLESHEETS}, translation.get_language())


def file(extract: Extract) -> Iterator[str]:
    """It needs nothing else, and has a policy of its own."""
    sheets = (Path(str(finders.find(name))) for name in _STYLESHEETS)
    styles = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    digest = base64.b64encode(hashlib.sha256(styles.encode()).digest()).decode()
    return _document(extract, {"styles": styles, "styles_hash": digest}, translation.get_language())


def layout(record: Record) -> dict[str, Any]:
    """The context of `review/record/question.html`."""
    editions = {edition["id"]: edition for edition in record["editions"]}
    revisions = {each["number"]: _revision(each, record, editions) for each in record["revisions"]}
    in_bank = record["revision_in_bank"]
    effects = [each for each in record["amendments"] if each["revision"] == in_bank]
    # The last through its own text, and for a variant the last through its original.
    lasts = {each.get("through_original"): each for each in effects}.values()
    return {
        "record": record,
        "lead": revisions[in_bank or record["latest_revision"]],
        "revisions": revisions.values(),
        "history": [
            (kind, _amendment(entry, editions) if kind == "amendment" else entry)
            for kind, entry in timeline(record)
            # A person's wording has a decision of its own.
            if kind != "revision" or entry["made_by"]["kind"] != "person"
        ],
        "approvals": _approvals(record),
        "to_confirm": any(
            each["outcome"] == Effect.Outcome.TO_CONFIRM and not each["confirmed_by"]
            for each in lasts
        ),
    }


def _document(extract: Extract, looks: dict[str, Any], language: str | None) -> Iterator[str]:
    """It is sent after the view has returned, when another language may be active."""
    with translation.override(language):
        frame = get_template("review/record/document.html").render(extract.cover() | looks)
    head, tail = frame.split(_PLACE_OF_QUESTIONS)
    yield head
    template = get_template("review/record/question.html")
    for place, record in enumerate(extract.records(language), 1):
        with translation.override(language):
            text = template.render(layout(record) | {"place": place, "total": len(extract.ids)})
        yield text
    yield tail


def _revision(revision: Entry, record: Record, editions: dict[str, Entry]) -> Entry:
    not_run = defaultdict(list)
    for checks in revision["checks"]:
        for each in checks["not_run"]:
            not_run[each["message"]].append(each["check"])
    was_in_bank = any(each["revision"] == revision["number"] for each in record["bank_periods"])
    return revision | {
        "asked": question_from_json(revision["content"]),
        "source": editions.get(revision["edition"]),
        "moved_evidence": [
            words | {"source": editions[words["edition"]]} for words in revision["moved_evidence"]
        ],
        # The changes tell the rest, but what learners may have seen is spelled out.
        "in_full": was_in_bank or not revision["based_on"],
        "rests_on": list(dict.fromkeys(each["pinpoint"] for each in revision["context"])),
        "ran": [checks for checks in revision["checks"] if checks["passed"] or checks["failed"]],
        "not_run": not_run,
    }


def _amendment(amendment: Entry, editions: dict[str, Entry]) -> Entry:
    def with_marks(reason: Entry) -> Entry:
        passages = [p | {"pieces": marked(p["old"], p["new"])} for p in reason["passages"]]
        return reason | {"passages": passages}

    reasons = [with_marks(reason) for reason in amendment["reasons"]]
    return amendment | {"source": editions[amendment["to_edition"]], "reasons": reasons}


def _approvals(record: Record) -> list[Entry]:
    """What put the revision in the bank: any earlier approval, and then the acceptance."""
    own = [
        each
        for each in record["decisions"]
        if each["revision"] == record["revision_in_bank"] and not each["undone_by"]
    ]
    acceptances = [each for each in own if each["action"] == Review.Action.ACCEPT]
    if not acceptances:
        return []
    last = acceptances[-1]
    earlier = [
        each
        for each in own
        if each["entry"] in last["follows"] and each["action"] == Review.Action.APPROVE
    ]
    return [*earlier, last]
