"""Stores wordings."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import connection

from generation import quick_rows
from generation.checks import findings
from generation.checks.repeats import gist_of
from generation.drafts import Draft
from generation.models import Evidence, Finding, Fingerprint, Job, QuestionDraft, Revision
from regulations.models import Chunk

_QUESTIONS, _REVISIONS = QuestionDraft._meta.db_table, Revision._meta.db_table


class Wordings(NamedTuple):
    """A question's drafts, oldest first, and the vector of the last."""

    question: QuestionDraft
    drafts: Sequence[Draft]
    vector: bytes | None = None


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
    _store([Wordings(question, drafts, vector)], chunk, job, author)
    question.save()
    return question.latest_revision


def add_questions(new: Sequence[Wordings], chunk: Chunk, job: Job) -> None:
    """Saves questions with their first wordings, in as few queries for many as for one."""
    ids = [each.pk for each in QuestionDraft.objects.bulk_create(each.question for each in new)]
    _store(new, chunk, job, None)
    latest = f"SELECT MAX(id) FROM {_REVISIONS} WHERE question_id = {_QUESTIONS}.id"
    among = f"id IN ({quick_rows.places(ids)})"
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {_QUESTIONS} SET latest_id = ({latest}) WHERE {among}", ids)


def add_evidence(spans: Iterable[tuple[Revision, Chunk, int, int, Evidence.Role]]) -> None:
    rows = (
        {"revision_id": revision.pk, "chunk_id": chunk.pk, "start": start, "end": end, "role": role}
        for revision, chunk, start, end, role in spans
    )
    quick_rows.insert(Evidence, rows)


def add_findings(pairs: Iterable[tuple[Revision, Draft]]) -> None:
    rows = (_finding_row(each, revision.pk) for revision, draft in pairs for each in draft.findings)
    quick_rows.insert(Finding, rows)


def add_fingerprint(
    question: QuestionDraft, draft: Draft, chunk: Chunk | None, vector: bytes | None = None
) -> None:
    quick_rows.insert(Fingerprint, [_fingerprint_row(Wordings(question, [draft], vector), chunk)])


def _store(
    several: Sequence[Wordings], chunk: Chunk | None, job: Job | None, author: User | None
) -> None:
    pairs = [
        (_revision(question, number, draft, chunk, job, author), draft)
        for question, drafts, _ in several
        for number, draft in enumerate(drafts, _next_number(question))
    ]
    for revision in Revision.objects.bulk_create(revision for revision, _ in pairs):
        revision.question.latest = revision
    add_evidence(
        (revision, chunk, span.start, span.end, Evidence.Role.QUOTE)
        for revision, draft in pairs
        for span in draft.evidence
        if chunk
    )
    add_findings(pairs)
    kept = (each for each in several if not each.question.discard_reason)
    quick_rows.insert(Fingerprint, (_fingerprint_row(each, chunk) for each in kept))


def _next_number(question: QuestionDraft) -> int:
    # After an edit is undone, the latest revision is not the one with the highest number.
    return question.revisions.count() + 1 if question.latest_id else 1


def _revision(
    question: QuestionDraft,
    number: int,
    draft: Draft,
    chunk: Chunk | None,
    job: Job | None,
    author: User | None,
) -> Revision:
    return Revision(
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


def _finding_row(finding: findings.Finding, revision_id: int) -> quick_rows.Row:
    return {
        "revision_id": revision_id,
        "agent": finding.agent,
        "name": finding.check,
        "concern": finding.concern,
        "outcome": finding.outcome,
        "severity": finding.severity,
        "confidence": finding.confidence,
        "message": finding.message,
        "details": list(finding.details),
        "citations": [asdict(citation) for citation in finding.citations],
    }


def _fingerprint_row(wordings: Wordings, chunk: Chunk | None) -> quick_rows.Row:
    question, draft = wordings.question, wordings.drafts[-1]
    source = str(chunk.pk) if chunk else ""
    gist = gist_of(draft.question, question.language, source, draft.evidence)
    return {"question_id": question.pk, "gist": vars(gist), "vector": wordings.vector}
