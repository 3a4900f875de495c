"""Stores wordings."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from django.contrib.auth.models import User

from generation import quick_rows
from generation.checks import findings
from generation.checks.repeats import gist_of
from generation.drafts import Draft
from generation.models import Evidence, Finding, Fingerprint, Job, QuestionDraft, Revision
from regulations.models import Chunk


def append_revisions(
    question: QuestionDraft,
    drafts: Sequence[Draft],
    chunk: Chunk | None,
    *,
    job: Job | None = None,
    author: User | None = None,
    vector: bytes | None = None,
) -> Revision:
    """Makes the last draft the question's latest revision. The caller holds the question's lock."""
    # After an edit is undone, the latest revision is not the one with the highest number.
    first_number = question.revisions.count() + 1 if question.latest_id else 1
    revisions = Revision.objects.bulk_create(
        Revision(
            question=question,
            number=number,
            chunk=chunk,
            type=draft.question.type,
            stem=draft.question.stem,
            content=draft.question.to_json(),
            quotes=list(draft.quotes),
            difficulty=draft.difficulty.value,
            focus=draft.focus,
            generator=draft.generator,
            model=draft.model,
            score=draft.score,
            refinement_notes=draft.refinement_notes,
            refiner_model=draft.refiner_model,
            job=job,
            author=author,
        )
        for number, draft in enumerate(drafts, first_number)
    )
    pairs = list(zip(revisions, drafts, strict=True))
    add_evidence(
        (revision, chunk, span.start, span.end, Evidence.Role.QUOTE)
        for revision, draft in pairs
        for span in draft.evidence
        if chunk
    )
    quick_rows.insert(
        Finding,
        [_row_of(finding, revision) for revision, draft in pairs for finding in draft.findings],
    )
    if not question.discard_reason:
        add_fingerprint(question, drafts[-1], chunk, vector)
    question.latest = revisions[-1]
    question.save()
    return revisions[-1]


def add_evidence(spans: Iterable[tuple[Revision, Chunk, int, int, Evidence.Role]]) -> None:
    rows: list[dict[str, str | int]] = [
        {
            "revision_id": revision.pk,
            "chunk_id": chunk.pk,
            "start": start,
            "end": end,
            "role": role.value,
        }
        for revision, chunk, start, end, role in spans
    ]
    quick_rows.insert(Evidence, rows)


def _row_of(finding: findings.Finding, revision: Revision) -> dict[str, str | float | None]:
    return {
        "revision_id": revision.pk,
        "agent": finding.agent,
        "name": finding.check,
        "concern": finding.concern.value,
        "outcome": finding.outcome.value,
        "severity": finding.severity.value,
        "confidence": finding.confidence,
        "message": finding.message,
        "details": json.dumps(finding.details),
        "citations": json.dumps([asdict(citation) for citation in finding.citations]),
    }


def add_fingerprint(
    question: QuestionDraft, draft: Draft, chunk: Chunk | None, vector: bytes | None = None
) -> None:
    source = str(chunk.pk) if chunk else ""
    gist = gist_of(draft.question, question.language, source, draft.evidence)
    Fingerprint.objects.create(question=question, gist=asdict(gist), vector=vector)
