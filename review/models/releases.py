import json
import uuid
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models

from generation.models import QuestionDraft, Revision
from regulations.append_only import AppendOnly
from review.models.banks import Bank


class Release(AppendOnly):
    """A bank as it was when a person signed it. Its JSON is text, since jsonb sorts keys."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    bank = models.ForeignKey(Bank, models.PROTECT, related_name="releases")
    name = models.CharField(max_length=100)
    signer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    signed_at = models.DateTimeField()
    # The sign-off, editions, objectives and shortfalls, and the hashes of its questions' files.
    manifest_text = models.TextField()
    # The SHA-256 of the manifest.
    checksum = models.CharField(max_length=64)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["bank", "name"], name="one_release_per_name")
        ]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def manifest(self) -> dict[str, Any]:
        manifest: dict[str, Any] = json.loads(self.manifest_text)
        return manifest


class ReleasedQuestion(AppendOnly):
    release = models.ForeignKey(Release, models.PROTECT, related_name="questions", db_index=False)
    question = models.ForeignKey(QuestionDraft, models.PROTECT, related_name="+")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    # Its number in the manifest, from 1. The bank's own objective may since have gone.
    objective = models.PositiveIntegerField()
    # In the order of the law.
    position = models.PositiveIntegerField()
    # What filters ask for, as it was then.
    language = models.CharField(max_length=8)
    regulation = models.TextField(blank=True)
    provision = models.TextField(blank=True)
    type = models.CharField(max_length=32)
    difficulty = models.CharField(max_length=16)
    focus = models.CharField(max_length=64, blank=True)
    # Its public JSON, and its record until then.
    json_text = models.TextField()
    packed_history = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["release", "question"], name="once_in_a_release")
        ]
        # Finding what has changed since then reads none of the wide rows.
        indexes = [
            models.Index(fields=["release", "question", "revision"], name="released_revisions")
        ]

    def __str__(self) -> str:
        return f"Question {self.question_id} in release {self.release_id}"
