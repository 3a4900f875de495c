"""Fills the database with copies of one real run's rows, spread over five real laws."""

import random
from datetime import timedelta
from decimal import Decimal
from itertools import cycle
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import F, Max
from django.utils import timezone

from generation.models import AgentCall, AgentRun, Evidence, Finding, Job, QuestionDraft, Revision
from generation.runs.selection import select_chunks
from quizsite.accounts import roles
from regulations.ingest import ingest
from review.models import BankChange, InboxItem, Review, Tag
from tests.support import needs
from tests.support.work import generate

LAWS = (
    needs.AI_ACT,
    "gdpr-2016-679-oj-2016-layout-en.html",
    "easa-basic-2018-1139-consolidated-2024-12-01-en.html",
    "nis2-directive-2022-2555-oj-fr.html",
    "47-cfr-97-ecfr-2024-11-14.xml",
)
SHARES = {"pending": 50, "accepted": 35, "rejected": 8, "discarded": 7}
MODELS = ("openai:gpt-6.2-sol", "mistral:mistral-large-4")
QUESTIONS_PER_RUN = 250
# A real prompt is several times as long, which would only make this slower to build.
PROMPT_LENGTH = 600


def build(size):
    """Needs a model server. Returns the editor and the reviewers."""
    people = [roles.create_user("eddie", "editor")]
    people += [roles.create_user(name, "reviewer") for name in ("rita", "ravi", "rosa")]
    editions = [ingest(needs.shared_regulation(name).read_bytes(), name).edition for name in LAWS]
    labels = [f"Article {number}" for number in (14, 16, 17, 20, 21, 22, 23, 24, 25)]
    original = generate(editions[0], *labels, profile="rigorous", brief={"types": ("all",)})
    copier = Copier(original, people)
    places = cycle([select_chunks(edition, ()) for edition in editions])
    while (missing := size - QuestionDraft.objects.count()) > 0:
        copier.add_run(next(places), min(missing, QUESTIONS_PER_RUN), age=missing / size)
    return people[0], people[1:]


class Copier:
    def __init__(self, original, people):
        self.original, self.people, self.chance = original, people, random.Random(5)
        self.jobs = list(original.jobs.all())
        self.revisions = list(Revision.objects.filter(question__latest=F("pk")))
        self.tags = [Tag.objects.create(name=name) for name in ("onboarding", "exam", "managers")]

    @transaction.atomic
    def add_run(self, chunks, count, age):
        pick, model = self.chance.choice, self.chance.choice(MODELS)
        when = timezone.now() - timedelta(days=90 * age)
        run = _copy(self.original, uid=uuid4(), edition_id=chunks[0].edition_id, finished_at=when)
        run.config = run.config | {"models": dict.fromkeys(run.config["models"], model)}
        run.save()
        jobs = Job.objects.bulk_create(
            self._job(run, ordinal, pick(chunks)) for ordinal in range((count + 1) // 2)
        )
        questions = self._add_questions([*jobs, *jobs][:count], model)
        self._add_decisions(questions, when)
        changes = {"model": "%s", "prompt": f"SUBSTR(prompt, 1, {PROMPT_LENGTH})"}
        _copy_rows(AgentCall, "job_id", jobs, changes, [model])
        calls = AgentCall.objects.filter(job__run=run).values_list("cost_usd", flat=True)
        costs = [cost or Decimal(0) for cost in calls]
        AgentRun.objects.filter(pk=run.pk).update(
            created_at=when, calls=len(costs), priced_cost_usd=sum(costs)
        )

    def _job(self, run, ordinal, chunk):
        job = _copy(
            self.chance.choice(self.jobs), run_id=run.pk, ordinal=ordinal, chunk_id=chunk.pk
        )
        job.chunk, job.input = chunk, job.input | {"label": chunk.label}
        job.notes = ["The passage sets no rule to ask about."] * (self.chance.random() < 0.05)
        return job

    def _add_questions(self, jobs, model):
        statuses = self.chance.choices(list(SHARES), list(SHARES.values()), k=len(jobs))
        language = jobs[0].chunk.edition.language
        questions = QuestionDraft.objects.bulk_create(
            QuestionDraft(
                provision_id=job.chunk.provision_id,
                language=language,
                text_language=language,
                status=status,
                discard_reason="The fact checker chose another answer." * (status == "discarded"),
                job=job,
            )
            for job, status in zip(jobs, statuses, strict=True)
        )
        revisions = Revision.objects.bulk_create(self._revision(each, model) for each in questions)
        for question, revision in zip(questions, revisions, strict=True):
            question.latest = revision
            question.live = revision if question.status == "accepted" else None
        QuestionDraft.objects.bulk_update(questions, ["latest", "live"])
        _copy_rows(Finding, "revision_id", revisions)
        Evidence.objects.bulk_create(row for each in questions for row in self._evidence(each))
        self.chance.choice(self.tags).questions.add(*questions[::10])
        return questions

    def _revision(self, question, model):
        source, chunk = self.chance.choice(self.revisions), question.job.chunk
        stem = f"{chunk.title}, case {question.pk}: {source.stem}"
        return _copy(
            source,
            question_id=question.pk,
            number=1,
            chunk_id=chunk.pk,
            job_id=question.job_id,
            model=model,
            stem=stem,
            content=source.content | {"question": stem},
            difficulty=self.chance.choice(("easy", "medium", "hard")),
        )

    def _evidence(self, question):
        chunk = question.job.chunk
        for role in ("quote", "definition", "definition", "rule", "rule", "rule"):
            unit = self.chance.choice(chunk.units)
            yield Evidence(
                revision=question.latest,
                chunk=chunk,
                start=unit["start"],
                end=unit["end"],
                role=role,
            )

    def _add_decisions(self, questions, when):
        kept = [question for question in questions if question.status != "discarded"]
        flagged = set(self.chance.sample(kept, len(kept) // 8))
        Finding.objects.bulk_create(
            Finding(
                revision=question.latest,
                agent="grader",
                name="gameable",
                concern="gameability",
                outcome="failed",
                severity="error",
                confidence=0.8,
                message="Three options can be ruled out with no knowledge of the law.",
            )
            for question in flagged
        )
        InboxItem.objects.bulk_create(
            InboxItem(
                question=question,
                revision=question.latest,
                provision_id=question.provision_id,
                reason="new",
                flagged=question in flagged,
                assignee=self.chance.choice([*self.people, *[None] * 20]),
                closed_at=None if question.status == "pending" else when,
            )
            for question in kept
        )
        last = Review.objects.aggregate(last=Max("pk"))["last"] or 0
        Review.objects.bulk_create(self._review(each) for each in kept if each.status != "pending")
        Review.objects.filter(pk__gt=last)._update([(_CREATED_AT, None, when)])
        BankChange.objects.bulk_create(
            BankChange(question=each, revision=each.live, kind="accepted")
            for each in kept
            if each.live
        )

    def _review(self, question):
        person, is_rejected = self.chance.choice(self.people), question.status == "rejected"
        return Review(
            revision=question.latest,
            action="reject" if is_rejected else "accept",
            reviewer=person,
            reviewer_name=person.username,
            reason=self.chance.choice(Review.Reason.values) if is_rejected else "",
        )


# Reviews refuse `update`, rightly, so their dates are set one level further down.
_CREATED_AT = Review._meta.get_field("created_at")


def _copy(row, **changes):
    fields = {each.attname: getattr(row, each.attname) for each in row._meta.concrete_fields}
    copy = type(row)(**fields | changes | {"id": None})
    copy.source_id = row.pk
    return copy


def _copy_rows(model, owner, copies, changes=None, values=()):
    """Gives each copy its original's rows of that model. In SQL, since there are millions."""
    quote, changes = connection.ops.quote_name, {owner: "%s", **(changes or {})}
    columns = [*changes]
    columns += [f.column for f in model._meta.concrete_fields if f.column not in ("id", *changes)]
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {table} ({', '.join(map(quote, columns))}) "
            f"SELECT {', '.join(changes.get(name, quote(name)) for name in columns)} "
            f"FROM {table} WHERE {owner} = %s",
            [(copy.pk, *values, copy.source_id) for copy in copies],
        )
