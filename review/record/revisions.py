"""Each wording of a question in full: who made it, its evidence, its checks, and what changed."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from operator import attrgetter
from typing import Any

from generation.models import Evidence, QuestionDraft, Revision
from review.differences import Wording, compare
from review.edits import PERSON, is_imported
from review.models import Review
from review.record.rows import Rows
from review.record.sources import Sources

_AUTHORING = (Review.Action.EDIT, Review.Action.WRITE)


def revisions_json(question: QuestionDraft, rows: Rows, sources: Sources) -> Iterator[Any]:
    reviews = rows.reviews[question.pk]
    undoings = {review.undoes_id: review for review in reviews}
    authoring = {review.revision_id: review for review in reviews if review.action in _AUTHORING}
    earlier: list[tuple[int, Wording, Review | None]] = []
    for revision in rows.revisions[question.pk]:
        authored = authoring.get(revision.pk)
        undoing = undoings.get(authored.pk) if authored else None
        evidence = _evidence(revision, rows.evidence[revision.pk], sources)
        quotes = [(each["pinpoint"], each["quote"]) for each in evidence["evidence"]]
        proposed = [("", quote) for quote in revision.quotes]
        wording = Wording(revision.content, revision.difficulty, quotes or proposed)
        # An edit that had been undone is not what this one was made from.
        bases = [
            each for each in earlier if not each[2] or each[2].created_at > revision.created_at
        ]
        changes = compare(bases[-1][1], wording) if bases else []
        earlier.append((revision.number, wording, undoing))
        text = revision.chunk_id and sources.edition(sources.texts[revision.chunk_id].edition_id)
        is_official = bool(text and text["language"] == question.language)
        yield {
            "number": revision.number,
            "created_at": revision.created_at,
            "undone_by": undoing and undoing.pk,
            "made_by": _maker(revision, authored, question),
            "run": (run := vars(revision)["run"]) and str(run),
            "model_calls": rows.calls.get(revision.pk, []),
            "content": revision.content,
            "difficulty": revision.difficulty,
            "focus": revision.focus,
            **evidence,
            **rows.variants.of_revision(revision, is_official),
            "checks": rows.checks.get(revision.pk, []),
            "validator_score": revision.score,
            "refinement_notes": revision.refinement_notes,
            "based_on": bases[-1][0] if bases else None,
            "differences": [asdict(change) for change in changes],
        }


def _maker(
    revision: Revision, authored: Review | None, question: QuestionDraft
) -> dict[str, str | None]:
    if is_imported(question) and revision.generator == PERSON and not (authored or revision.job_id):
        source = question.origin.source
        return {"kind": "import", "name": source.file_name, "by": source.user_name or None}
    if revision.author_id:
        # The name as it was then, since an account can be renamed.
        return {"kind": "person", "name": authored.reviewer_name if authored else None}
    if revision.refiner_model:
        return {"kind": "refiner", "name": revision.refiner_model}
    if revision.is_rule_based:
        return {"kind": "rules", "name": None}
    return {"kind": "writer", "name": revision.model}


def _evidence(revision: Revision, spans: Sequence[Any], sources: Sources) -> dict[str, Any]:
    def words(rows: Any) -> list[dict[str, Any]]:
        places = sorted({(row.chunk_id, row.start, row.end) for row in rows})
        return [sources.words(*place) for place in places]

    quotes = (row for row in spans if row.role == Evidence.Role.QUOTE)
    anchorings = [list(rows) for _, rows in groupby(quotes, attrgetter("chunk_id"))]
    is_located = bool(anchorings) and anchorings[0][0].chunk_id == revision.chunk_id
    written_on = sources.texts[revision.chunk_id].edition_id if revision.chunk_id else None
    context = [
        {"role": row.role, "pinpoint": sources.words(row.chunk_id, row.start, row.end)["pinpoint"]}
        for row in spans
        if row.role != Evidence.Role.QUOTE and sources.texts[row.chunk_id].edition_id == written_on
    ]
    return {
        "edition": written_on and sources.edition(written_on)["id"],
        "evidence": words(anchorings.pop(0)) if is_located else [],
        "unlocated_quotes": [] if is_located else revision.quotes,
        "moved_evidence": [each for rows in anchorings for each in words(rows)],
        "context": context,
    }
