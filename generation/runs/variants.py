"""Stores a translation as a variant of its original, inside the transaction that ends its job."""

from dataclasses import replace
from typing import Any

from generation.checks.findings import Concern, Severity, verdict
from generation.checks.repeats import gist_of
from generation.drafts import Candidate
from generation.graph.work import Translation
from generation.models import Evidence, Job, QuestionDraft, Rendering, Revision
from generation.revisions import add_evidence, append_revisions
from generation.runs.translating import open_jobs
from generation.runs.twins import Bank
from generation.signals import about_to_reword
from regulations.models import Chunk

Status = QuestionDraft.Status


def store(job: Job, translation: Translation) -> Revision | None:
    """The new wording if it is for the inbox. Otherwise the job's notes say why there is none."""
    frozen, candidate = job.input, translation.candidate
    law = frozen["official_law" if translation.is_official else "source_law"]
    chunk = Chunk.objects.select_related("edition").get(pk=law["chunk"]) if law else None
    bank = Bank(chunk.edition.regulation_id, frozen["language"]) if chunk else None
    about_to_reword.send(Job)
    original = QuestionDraft.objects.get(pk=frozen["original"])
    variants = original.variants.filter(language=frozen["language"])
    variant = variants.select_for_update(no_key=True).first()
    if note := _why_unwanted(job, variant):
        job.notes.append(note)
        return None
    if reason := candidate.discard_reason:
        job.notes.append(f"The translation was discarded. {reason}")
        if variant and variant.status != Status.DISCARDED:
            return None
    variant = variant or QuestionDraft(original=original, language=frozen["language"])
    variant.provision_id, variant.job = original.provision_id, job
    variant.text_language = chunk.edition.language if chunk else original.language
    variant.status = Status.DISCARDED if reason else Status.PENDING
    variant.discard_reason = reason
    variant.save()
    enemies = list(variant_enemies(original, variant.language))
    if bank and chunk and not reason:
        candidate, others = _beside_other_questions(candidate, bank, chunk, variant)
        enemies += others
    revision = append_revisions(variant, candidate.drafts, chunk, job=job, vector=candidate.vector)
    Rendering.objects.bulk_create(
        Rendering(revision=each, source_id=frozen["source"]) for each in job.revisions.all()
    )
    if law:
        _record_grounds(revision, law, translation.is_official)
    if reason:
        return None
    variant.enemies.add(*enemies)
    return revision


def variant_enemies(original: QuestionDraft, language: str) -> list[QuestionDraft]:
    enemies = QuestionDraft.objects.filter(original__in=original.enemies.all(), language=language)
    return list(enemies.exclude(status=Status.DISCARDED))


def _why_unwanted(job: Job, variant: QuestionDraft | None) -> str:
    others = open_jobs(job.input["language"]).filter(input__original=job.input["original"])
    if others.filter(pk__gt=job.pk).exists():
        return "The question was sent for translation again, so this was not used."
    if variant is None or variant.awaited_job_id == job.pk or variant.status == Status.DISCARDED:
        return ""
    # A failed job has handed its variant back. Tried again, it may go on if nothing has changed.
    state = variant.latest_id, variant.status, variant.awaited_job_id
    if job.retries and state == (job.input["replaces"], job.input["status"], None):
        return ""
    return "The translation was changed or decided on meanwhile, so this was not used."


def _beside_other_questions(
    candidate: Candidate, bank: Bank, chunk: Chunk, variant: QuestionDraft
) -> tuple[Candidate, list[QuestionDraft]]:
    """Those written in its language. How it stands to other variants, their originals settle."""
    draft = candidate.latest
    gist = gist_of(draft.question, variant.language, str(chunk.pk), draft.evidence)
    relatives = bank.relatives(gist, candidate.vector, but=variant.pk, with_variants=False)
    if not (twin := relatives.twin):
        return candidate, relatives.enemies
    problem = f"It tests the same fact as “{twin.latest_revision.stem}”"
    finding = verdict("duplicate", Concern.QUALITY, problem)
    candidate = candidate.with_findings(replace(finding, severity=Severity.WARNING))
    return candidate, [twin, *relatives.enemies]


def _record_grounds(revision: Revision, law: dict[str, Any], is_official: bool) -> None:
    """Its quotes are stored with it. These are what it only cites, and what it relies on."""
    cited = [(law["chunk"], *row) for row in law["grounds"] if row[2] == Evidence.Role.CITED]
    rows = [*cited, *law["context" if is_official else "dependencies"]]
    add_evidence((revision, Chunk(pk=pk), start, end, role) for pk, start, end, role in rows)
