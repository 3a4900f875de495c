import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from regulations import language
from regulations.append_only import AppendOnly
from regulations.chunks import ParsedChunk, SectionType, Unit


class Regulation(models.Model):
    """The work, whatever its date or language."""

    slug = models.SlugField(max_length=80, unique=True)
    title = models.TextField()
    identifier = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title


class Edition(models.Model):
    """One dated text of a regulation in one language, with the file that it was read from."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    regulation = models.ForeignKey(Regulation, models.PROTECT, related_name="editions")
    language = models.CharField(max_length=8)
    title = models.TextField()
    # As this language writes it.
    identifier = models.TextField(blank=True)
    date = models.DateField(null=True, blank=True)
    is_current = models.BooleanField(default=False)
    # The day on which a staged text is to become current.
    current_from = models.DateField(null=True, blank=True)
    # Why the file seems to be another act. Staff must answer this before it becomes current.
    doubt = models.TextField(blank=True)
    file = models.FileField(max_length=200)
    file_name = models.TextField()
    sha256 = models.CharField(max_length=64, unique=True)
    # Where it was fetched from.
    source_url = models.TextField(blank=True)
    warnings = models.JSONField(default=list, blank=True)
    # A model's `text`, with its `model`, `prompt_version` and `cost_usd`; or else the `problem`.
    summary = models.JSONField(default=dict, blank=True)
    summary_asked_at = models.DateTimeField(null=True, blank=True)
    uploaded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["regulation", "language"],
                condition=models.Q(is_current=True),
                name="one_current_edition_per_language",
            )
        ]

    def __str__(self) -> str:
        return f"{self.title} ({self.language})"

    @property
    def language_name(self) -> str:
        return language.name_of(self.language)


class Provision(models.Model):
    """What stays the same across a regulation's editions and languages."""

    regulation = models.ForeignKey(Regulation, models.PROTECT, related_name="provisions")
    label = models.CharField(max_length=120)
    # Left out of a run unless it is asked for by name.
    excluded = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["regulation", "label"])]

    def __str__(self) -> str:
        return self.label


class Chunk(AppendOnly):
    """A provision's text in one edition."""

    edition = models.ForeignKey(Edition, models.PROTECT, related_name="chunks")
    provision = models.ForeignKey(Provision, models.PROTECT, related_name="chunks")
    position = models.PositiveIntegerField()
    section_type = models.CharField(max_length=24)
    number = models.CharField(max_length=40, blank=True)
    label = models.CharField(max_length=120)
    title = models.TextField()
    content = models.TextField(blank=True)
    hierarchy_path = models.JSONField(default=list)
    units = models.JSONField(default=list)
    metadata = models.JSONField(default=dict)

    class Meta:
        ordering = ["edition_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["edition", "position"], name="one_chunk_per_position"),
            models.UniqueConstraint(
                fields=["edition", "provision"], name="one_chunk_per_provision"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def parsed(self) -> ParsedChunk:
        return ParsedChunk(
            section_type=SectionType(self.section_type),
            number=self.number or None,
            label=self.label,
            title=self.title,
            content=self.content,
            hierarchy_path=tuple(self.hierarchy_path),
            units=tuple(Unit(**unit) for unit in self.units),
            metadata=self.metadata,
        )


class Upload(models.Model):
    """A file or an address on its way to being an edition."""

    class Status(models.TextChoices):
        QUEUED = "queued", gettext_lazy("Queued")
        READING = "reading", gettext_lazy("Reading")
        READY = "ready", gettext_lazy("Ready")
        FAILED = "failed", gettext_lazy("Failed")

    OPEN = (Status.QUEUED, Status.READING)

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    # The URL or CELEX number, if it is to be fetched.
    source = models.TextField(blank=True)
    # These two are empty until the file is kept.
    sha256 = models.CharField(max_length=64, blank=True, db_index=True)
    file_name = models.TextField(blank=True)
    source_url = models.TextField(blank=True)
    # The regulation that it must join or start, if the person named one.
    slug = models.SlugField(max_length=80, blank=True)
    # Otherwise, the slug that an API client was told to poll.
    reserved_slug = models.SlugField(max_length=80, blank=True)
    use_ocr = models.BooleanField(default=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED, db_index=True)
    # What the worker is doing, or why it failed.
    message = models.TextField(blank=True)
    is_scan = models.BooleanField(default=False)
    # When its message counts as lost, or its worker as dead.
    overdue_at = models.DateTimeField(default=timezone.now)
    lease_token = models.UUIDField(null=True, blank=True)
    # A sweeper found the lease run out, and gave its worker until `overdue_at` to renew it.
    in_grace = models.BooleanField(default=False, db_default=False)
    sends = models.PositiveSmallIntegerField(default=0)
    attempts = models.PositiveSmallIntegerField(default=0)
    edition = models.ForeignKey(Edition, models.CASCADE, null=True, blank=True, related_name="+")
    # The same file was stored before.
    is_repeat = models.BooleanField(default=False)
    uploaded_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Of the latest try.
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["asked_at", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["reserved_slug"],
                condition=~models.Q(reserved_slug=""),
                name="one_upload_per_reserved_slug",
            )
        ]

    def __str__(self) -> str:
        return self.source or self.file_name

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN
