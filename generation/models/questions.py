import uuid
from itertools import groupby

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy

from generation.checks import findings
from generation.checks.similarity.gist import Gist
from generation.drafts import RULES, Difficulty, Draft, Span
from generation.models.runs import Job
from generation.questions.types import question_from_json
from regulations.append_only import AppendOnly
from regulations.models import Chunk, Provision

# Most checks pass and cite nothing, and a question's JSON leaves those out.
SHOWN_FINDINGS = ~models.Q(outcome="passed") | ~models.Q(citations=[])


class QuestionDraft(models.Model):
    """A question's stable identity. It is in the bank for as long as it has a live revision."""

    class Status(models.TextChoices):
        PENDING = "pending", gettext_lazy("Pending")
        ACCEPTED = "accepted", gettext_lazy("Accepted")
        REJECTED = "rejected", gettext_lazy("Rejected")
        DISCARDED = "discarded", gettext_lazy("Discarded")
        OUTDATED = "outdated", gettext_lazy("Outdated")
        RETIRED = "retired", gettext_lazy("Retired")

    # Not to be written again.
    ASKED = (Status.PENDING, Status.ACCEPTED, Status.REJECTED)

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    provision = models.ForeignKey(Provision, models.PROTECT, null=True, related_name="questions")
    # Of the question, and of the text that proves it.
    language = models.CharField(max_length=8)
    text_language = models.CharField(max_length=8)
    # Of the latest revision. The live one is always accepted.
    status = models.CharField(max_length=16, choices=Status, db_index=True)
    discard_reason = models.TextField(blank=True)
    # The question that it was discarded for repeating.
    twin = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # The question that it translates. Unofficial if its `text_language` is not its own.
    original = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="variants", db_index=False
    )
    # Questions that give away its answer, or whose answer it gives away.
    enemies = models.ManyToManyField("self")
    latest = models.OneToOneField("Revision", models.PROTECT, null=True, related_name="+")
    live = models.OneToOneField("Revision", models.PROTECT, null=True, related_name="+")
    # The job that wrote it, and the one that is improving it now.
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="questions")
    awaited_job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="awaiting")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = gettext_lazy("question")
        constraints = [
            models.UniqueConstraint(
                fields=["original", "language"],
                condition=models.Q(original__isnull=False),
                name="one_variant_per_language",
            )
        ]
        # They hold all that the dashboard counts, so that it reads no question.
        indexes = [
            models.Index(
                fields=["provision", "language", "status", "live"], name="questions_by_provision"
            ),
            models.Index(fields=["job", "status", "live"], name="questions_by_job"),
        ]

    def __str__(self) -> str:
        return self.latest_revision.stem

    @property
    def latest_revision(self) -> "Revision":
        # Null only inside the transaction that creates the question.
        assert self.latest is not None
        return self.latest


class Revision(AppendOnly):
    """One wording. Its options have stable ids, and their order is fixed here."""

    question = models.ForeignKey(QuestionDraft, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    # The text that it was written on. Its evidence may since have moved to a later edition.
    chunk = models.ForeignKey(Chunk, models.PROTECT, null=True, related_name="+")
    type = models.CharField(max_length=32)
    stem = models.TextField()
    # The question and its answer fields, in the public JSON shape.
    content = models.JSONField()
    # As proposed, whether or not they were found.
    quotes = models.JSONField(default=list)
    difficulty = models.CharField(max_length=16, choices=[(d.value, d.value) for d in Difficulty])
    focus = models.CharField(max_length=64)
    generator = models.CharField(max_length=64)
    model = models.CharField(max_length=240, blank=True)
    score = models.PositiveSmallIntegerField(null=True, blank=True)
    refinement_notes = models.TextField(blank=True)
    refiner_model = models.CharField(max_length=240, blank=True)
    job = models.ForeignKey(Job, models.PROTECT, null=True, related_name="revisions")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["question_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["question", "number"], name="one_revision_per_number")
        ]
        indexes = [models.Index(fields=["question", "number", "model"], name="revisions_models")]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @property
    def is_rule_based(self) -> bool:
        return self.generator == RULES

    def anchor(self) -> Chunk:
        """The chunk that holds its evidence now."""
        chunk = self.anchor_or_none()
        assert chunk is not None
        return chunk

    def anchor_or_none(self) -> Chunk | None:
        """None for an imported wording that names no law."""
        rows = self._anchoring_rows()
        return rows[-1].chunk if rows else self.chunk

    def draft(self) -> Draft:
        spans = {(row.start, row.end) for row in self.quotes_in()}
        return Draft(
            question=question_from_json(self.content),
            difficulty=Difficulty(self.difficulty),
            focus=self.focus,
            generator=self.generator,
            model=self.model,
            quotes=tuple(self.quotes),
            evidence=tuple(Span(*span) for span in sorted(spans)),
            findings=tuple(finding.plain() for finding in self.findings.all()),
            score=self.score,
            refinement_notes=self.refinement_notes,
            refiner_model=self.refiner_model,
        )

    def quotes_in(self, edition_id: int | None = None) -> list["Evidence"]:
        return [row for row in self.grounds_in(edition_id) if row.role == Evidence.Role.QUOTE]

    def grounds_in(self, edition_id: int | None = None) -> list["Evidence"]:
        """What it quotes or cites, as last anchored, or last anchored in that edition."""
        for _, anchoring in groupby(reversed(self._anchoring_rows()), lambda row: row.chunk_id):
            rows = list(anchoring)
            if edition_id is None or rows[0].chunk.edition_id == edition_id:
                return rows[::-1]
        return []

    def dependencies_in(self, edition_id: int) -> list["Evidence"]:
        """The definitions and rules that it was written with, as they stand in that edition."""
        rows = (row for row in self.evidence.all() if row.role not in Evidence.GROUNDS)
        return [row for row in rows if row.chunk.edition_id == edition_id]

    def _anchoring_rows(self) -> list["Evidence"]:
        return [row for row in self.evidence.all() if row.role in Evidence.GROUNDS]


class Finding(AppendOnly):
    """One check on one revision."""

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="findings")
    agent = models.CharField(max_length=64)
    name = models.CharField(max_length=64)
    concern = models.CharField(max_length=16)
    outcome = models.CharField(max_length=16)
    severity = models.CharField(max_length=16)
    confidence = models.FloatField(null=True, blank=True)
    message = models.TextField(blank=True)
    details = models.JSONField(default=list)
    citations = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]
        indexes = [
            # Few checks fail, and filters ask for nothing else.
            models.Index(
                fields=["revision", "name", "severity", "concern", "outcome"],
                condition=models.Q(outcome="failed"),
                name="failed_findings",
            ),
            models.Index(
                fields=["revision", "outcome", "agent"],
                condition=models.Q(agent="lazy_student"),
                name="lazy_students_findings",
            ),
            models.Index(fields=["revision"], condition=SHOWN_FINDINGS, name="shown_findings"),
        ]

    def __str__(self) -> str:
        return f"{self.name}: {self.outcome}"

    def plain(self) -> findings.Finding:
        return findings.Finding.from_record({**vars(self), "check": self.name})


class Evidence(AppendOnly):
    """Words of the law that a revision rests on. Moving to a new edition appends rows."""

    class Role(models.TextChoices):
        QUOTE = "quote"
        DEFINITION = "definition"
        RULE = "rule"
        # What an imported wording that quotes nothing refers to. It proves nothing.
        CITED = "cited"

    # These say which text a revision stands on, and a change in them outdates it.
    GROUNDS = (Role.QUOTE, Role.CITED)

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="evidence")
    chunk = models.ForeignKey(Chunk, models.PROTECT, related_name="evidence")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    role = models.CharField(max_length=16, choices=Role, default=Role.QUOTE)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "evidence"

    def __str__(self) -> str:
        return self.chunk.content[self.start : self.end]


class Fingerprint(models.Model):
    """What of a wording is compared with new questions. A question's newest row counts."""

    question = models.ForeignKey(QuestionDraft, models.PROTECT, related_name="+")
    gist = models.JSONField()
    vector = models.BinaryField(null=True)

    def __str__(self) -> str:
        return str(self.gist["stem"])

    def plain(self) -> Gist:
        tuples = {
            "distractors": tuple(self.gist["distractors"]),
            "evidence": tuple(map(tuple, self.gist["evidence"])),
        }
        return Gist(**self.gist | tuples)
