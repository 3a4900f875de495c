"""The dossier's report: one HTML file to read or print, which needs nothing else."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import get_template

from generation.questions.types import question_from_json
from review.models.releases import Release
from review.record.events import timeline
from review.releases import showing
from review.releases.released import Released, by_objective
from review.releases.since import Since
from review.stored_names import language_in_words

_STYLESHEETS = ("colours", "site", "record", "releases", "dossier")
# What users write is escaped, so it cannot hold this.
_PLACE_OF_QUESTIONS = "<!-- questions -->"


def pieces(
    release: Release, later: Since, released: Iterable[Released], made_at: datetime, full: bool
) -> Iterator[str]:
    """`full` is for a reader who may see the record."""
    sheets = (Path(str(finders.find(f"quizsite/{name}.css"))) for name in _STYLESHEETS)
    styles = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    cover = {
        "signed": showing.layout(release.manifest, later),
        "checksum": release.checksum,
        "later": later,
        "changed": _places_by_state(release, later),
        "made_at": made_at,
        "full": full,
        "styles": styles,
        "styles_hash": base64.b64encode(hashlib.sha256(styles.encode()).digest()).decode(),
    }
    frame = get_template("review/releases/report.html").render(cover)
    head, tail = frame.split(_PLACE_OF_QUESTIONS)
    yield head
    template, objective = get_template("review/releases/report_question.html"), None
    editions = {each["id"]: each for each in release.manifest["editions"]}
    titles = showing.titles_of(release.manifest["editions"])
    for place, each in enumerate(released, 1):
        opens = {"place": place, "opens_objective": each.objective is not objective}
        law = {
            "source": editions.get(each.data["edition"]),
            "regulation": titles.get(each.data["regulation"], ""),
        }
        yield template.render(_layout(each) | opens | law)
        objective = each.objective
    yield tail


def _places_by_state(release: Release, later: Since) -> list[tuple[object, list[int]]]:
    """The numbers that the changed questions have in the report."""
    places: dict[str, list[int]] = {state: [] for state in showing.STATE_NAMES}
    for place, pk in enumerate(by_objective(release).values_list("question", flat=True), 1):
        if pk in later.states:
            places[later.states[pk]].append(place)
    return [(showing.STATE_NAMES[state], own) for state, own in places.items() if own]


def _layout(released: Released) -> dict[str, Any]:
    record, data = released.record, released.data
    history = [
        (kind, entry)
        for kind, entry in (timeline(record) if record else ())
        # A person's wording has a decision of its own.
        if kind != "revision" or entry["made_by"]["kind"] != "person"
    ]
    return {
        "released": released,
        "question": data,
        "asked": question_from_json(data),
        "language": language_in_words(data["language"]),
        "state": showing.STATE_NAMES.get(released.state),
        "history": history,
        "checked": [each for each in released.revision.get("checks", ()) if _ran(each)],
    }


def _ran(checks: dict[str, Any]) -> bool:
    return bool(checks["passed"] or checks["failed"])
