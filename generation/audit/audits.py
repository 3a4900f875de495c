"""Starts an audit, and reports on one. With a model, each question is a job of a run."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext_noop

from generation.agents.critics import CRITICS
from generation.audit import checking
from generation.audit.reading import read_entries
from generation.audit.texts import Texts
from generation.brief import Brief
from generation.checks.findings import Finding, Outcome, not_run
from generation.checks.similarity import embeddings
from generation.config import AgentConfig
from generation.gate import ranked
from generation.models import AgentRun, Audit, Job
from generation.question_json import findings_json
from generation.runs import inputs, reports
from generation.runs.budget import Budget
from generation.runs.starting import new_run, save_run
from regulations.models import Chunk, Edition
from regulations.refusals import Refused


def start_audit(
    data: bytes,
    name: str,
    edition: Edition | None,
    config: AgentConfig,
    *,
    by_language: bool = True,
    budget: Budget | None = None,
    user: User | None = None,
    on_saved: Callable[[AgentRun], None] = lambda run: None,
) -> Audit:
    """`by_language` prefers the text in each question's own language to `edition`.

    `on_saved` gets the run, if there is one, before any worker hears of it.
    """
    name = "".join(filter(str.isprintable, name))
    read = read_entries(data, name)
    run = None
    if any(config.model_for(role).is_model for role in CRITICS):
        if problem := config.missing_setup():
            raise Refused(problem)
        run = new_run(AgentRun.Kind.AUDIT, edition, config, Brief(), budget, None, user)
    texts = Texts(edition, by_language=by_language) if edition else None
    checked = [
        texts.check(each) if texts else (checking.check(each, None, ""), None)
        for each in read.entries
    ]
    duplicates, enemies = checking.duplicates_and_enemies(read.entries)
    report = {
        "questions": [_stored(each) for each, _ in checked],
        "duplicates": duplicates,
        "enemies": enemies,
        "skipped": read.skipped,
        "notes": [note for note in [embeddings.status()] if note],
    }
    jobs = _jobs(checked) if run else []
    with transaction.atomic():
        if run:
            on_saved(save_run(run, jobs))
        return Audit.objects.create(
            file_name=name, edition=edition, report=report, run=run, started_by=user
        )


def _stored(checked: checking.Checked) -> dict[str, Any]:
    return {
        "id": checked.entry.id,
        "content": checked.entry.question.to_json(),
        "provision": checked.passage and checked.passage.chunk.label,
        "found_by": checked.found_by or None,
        "findings": [f.to_record() for f in checked.findings if f.outcome is not Outcome.PASSED],
    }


def _jobs(checked: list[tuple[checking.Checked, Chunk | None]]) -> list[Job]:
    jobs = []
    for each, chunk in checked:
        entry, label = each.entry, f"Question {each.entry.id}"
        job = Job(kind=Job.Kind.AUDIT, input={"label": label})
        if chunk and each.passage:
            job.chunk = chunk
            job.input = inputs.freeze(label, chunk.edition, each.passage, (), with_context=True)
        job.input |= {
            "question": entry.question.to_json(),
            "language": entry.language,
            "quotes": entry.quotes,
        }
        jobs.append(job)
    return jobs


def findings_by_question(audit: Audit) -> list[list[Finding]]:
    jobs = {job.ordinal: job for job in audit.run.jobs.defer("input")} if audit.run else {}
    found = []
    for place, stored in enumerate(audit.report["questions"]):
        job = jobs.get(place)
        findings = [
            Finding.from_record(each)
            for each in [*stored["findings"], *(job.output if job else [])]
        ]
        if job and job.status != Job.Status.DONE:
            why = " ".join(job.errors) or f"its job is {job.status}."
            findings.append(not_run("critics", why, "critics"))
        found.append(findings)
    return found


def audit_json(audit: Audit) -> dict[str, Any]:
    questions = [
        {
            "id": stored["id"],
            "question": stored["content"]["question"],
            "provision": stored["provision"],
            "found_by": stored["found_by"],
            "flaws": list(dict.fromkeys(finding.flaw for finding in ranked(findings))),
            "findings": findings_json(findings),
        }
        for stored, findings in zip(
            audit.report["questions"], findings_by_question(audit), strict=True
        )
    ]
    notes = list(audit.report["notes"])
    if audit.run is None:
        notes.append(
            gettext_noop("No model was used, so only the code checks ran: no key has been checked.")
        )
    elif audit.edition_id is None:
        notes.append(
            gettext_noop("No regulation was named, so no key has been checked against the law.")
        )
    return {
        "questions": questions,
        **{name: audit.report[name] for name in ("duplicates", "enemies", "skipped")},
        "flaws": dict(Counter(flaw for each in questions for flaw in each["flaws"]).most_common()),
        "notes": notes,
        "run": audit.run and reports.run_json(audit.run),
    }
