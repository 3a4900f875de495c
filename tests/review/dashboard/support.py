"""Runs and questions with figures that a test chooses."""

from dataclasses import replace
from decimal import Decimal

from django.urls import reverse
from lxml import html

from generation.brief import Brief
from generation.checks.findings import Finding
from generation.config import AgentConfig
from generation.drafts import Difficulty, Draft, Span
from generation.models import AgentRun, Job, QuestionDraft
from generation.questions.types import question_from_json
from generation.revisions import append_revisions
from review import decisions, inbox
from review.models import InboxItem
from tests.support.replies import QUESTION
from tests.support.reviewing import seen

Status = QuestionDraft.Status


def add_job(edition, usd="0", writers=("openai:a", "openai:a"), prompts=None, **run):
    """The one job of a finished run."""
    config = AgentConfig(model="rules").frozen() | {"brief": Brief().to_json()}
    config["models"] |= dict(zip(("conceptual", "practical"), writers, strict=True))
    config["prompt_versions"] = dict.fromkeys(config["prompt_versions"], 1) | (prompts or {})
    run = {"status": "completed", "kind": "generate", "priced_cost_usd": Decimal(usd), **run}
    return Job.objects.create(
        run=AgentRun.objects.create(edition=edition, config=config, concurrency=1, **run),
        ordinal=1,
        kind=Job.Kind.IMPROVE if run["kind"] == "improve" else Job.Kind.WRITE,
        chunk=edition.chunks.get(label="Article 3"),
        input={"label": "Article 3"},
        status=Job.Status.DONE,
    )


def add(edition, label="Article 3", job=None, model="openai:a", language=None, **changes):
    """A pending question on the provision's first line, or with a `fault` a discarded one."""
    chunk, fault = edition.chunks.get(label=label), changes.pop("fault", None)
    line = chunk.content.splitlines()[0]
    wording = question_from_json(QUESTION | changes)
    draft = Draft(
        wording, Difficulty.EASY, "conceptual", "conceptual", model, (line,), (Span(0, len(line)),)
    )
    question = QuestionDraft.objects.create(
        provision=chunk.provision,
        language=language or edition.language,
        text_language=edition.language,
        status=Status.DISCARDED if fault else Status.PENDING,
        discard_reason=f"It fails {fault[0]}." if fault else "",
        job=job,
    )
    if fault:
        draft = replace(draft, findings=(Finding(*fault, message=question.discard_reason),))
    revision = append_revisions(question, [draft], chunk, job=job)
    if not fault:
        inbox.put(revision, InboxItem.Reason.NEW)
    return question


def accept(question, user, **marks):
    return decisions.accept(seen(question), user, **marks)


def reject(question, user, reason="trivial", **marks):
    return decisions.reject(seen(question), user, "", reason, **marks)


def visit(client, user, address, **query):
    """The page's main part. `address` may be a route's name."""
    client.force_login(user)
    response = client.get(address if "/" in address else reverse(address), query or None)
    assert response.status_code == 200
    return html.fromstring(response.text).find(".//main")


def words(element):
    return " ".join(element.text_content().split())


def table(page, heading):
    rows = page.xpath(f".//section[.//h2[starts-with(., '{heading}')]]//tr[td]")
    return [[words(cell) for cell in row] for row in rows]


def link(page, text):
    [address] = page.xpath(f".//a[contains(., '{text}')]/@href")
    return address
