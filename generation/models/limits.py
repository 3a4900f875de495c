from django.db import models


class ProviderLedger(models.Model):
    """A `generation.limits.ledger.Ledger`, where every worker can see it."""

    provider = models.CharField(max_length=32, primary_key=True)
    state = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.provider
