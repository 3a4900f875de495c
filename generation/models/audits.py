import uuid

from django.conf import settings
from django.db import models
from django.utils.translation import gettext

from generation.models.runs import AgentRun
from regulations.models import Edition


class Audit(models.Model):
    """A check of questions from a file. None of them enters the bank."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    file_name = models.TextField()
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, blank=True, related_name="+")
    # What code found. The critics' findings are the output of the run's jobs.
    report = models.JSONField()
    run = models.OneToOneField(
        AgentRun, models.PROTECT, null=True, blank=True, related_name="audit"
    )
    started_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return gettext("Audit of %(file)s") % {"file": self.file_name}
