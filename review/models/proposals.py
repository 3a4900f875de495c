import uuid

from django.conf import settings
from django.db import models

from review.models.banks import Bank


class Proposal(models.Model):
    """Objectives that a person may adopt for a bank, and the ranking that they came from."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        ASKING = "asking"
        READY = "ready"

    class Method(models.TextChoices):
        SEARCH = "search"
        MODEL = "model"

    OPEN = (Status.QUEUED, Status.ASKING)

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    bank = models.ForeignKey(Bank, models.CASCADE, related_name="proposals")
    status = models.CharField(max_length=16, choices=Status, default=Status.READY)
    # Search's proposal is stored first, and stands unless a model's arrives.
    method = models.CharField(max_length=16, choices=Method, default=Method.SEARCH)
    # The audience, syllabus, count and texts that it was made from.
    basis = models.JSONField(default=dict)
    # See `review.banks.outline.Outline`.
    outline = models.JSONField(default=dict)
    # Why the site's model did not make it.
    problem = models.TextField(blank=True)
    model = models.TextField(blank=True)
    prompt_version = models.TextField(blank=True)
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)
    # None if the model's price is not known.
    cost_usd = models.DecimalField(max_digits=14, decimal_places=8, null=True, default=0)
    # When the model is no longer waited for.
    overdue_at = models.DateTimeField(null=True, blank=True)
    requested_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)
    adopted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Proposal for {self.bank}"

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN
