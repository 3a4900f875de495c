from django.db import models

from generation.models import AgentRun
from review.models.banks import Bank, Objective


class Fill(models.Model):
    """One order for what a bank lacks. Its runs share a budget."""

    bank = models.ForeignKey(Bank, models.CASCADE, related_name="fills")
    is_pilot = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{'Pilot' if self.is_pilot else 'Fill'} of {self.bank}"


class FillRun(models.Model):
    """What a run was started for."""

    fill = models.ForeignKey(Fill, models.CASCADE, related_name="parts")
    run = models.OneToOneField(AgentRun, models.PROTECT, related_name="fill_part")
    # None for a translation, and once the objective has been removed.
    objective = models.ForeignKey(Objective, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.run)
