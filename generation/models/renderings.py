from django.db import models

from generation.models.questions import Revision
from regulations.append_only import AppendOnly


class Rendering(AppendOnly):
    """A variant's wording was made from, or confirmed against, this wording of its original.

    A revision's newest row counts.
    """

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="renderings")
    source = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.revision} renders revision {self.source.number} of the original"
