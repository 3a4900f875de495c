from datetime import timedelta

from django.db import models

from regulations import database_clock

SILENCE_OF_A_DEAD_SCHEDULER = timedelta(seconds=30)


class Chore(models.Model):
    """When a scheduler last began one of its chores. Whoever moves that time on does the chore."""

    name = models.CharField(max_length=64, unique=True)
    started_at = models.DateTimeField(null=True)
    # Why it failed the last time, if it did.
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def scheduler_is_alive(cls) -> bool:
        recently = database_clock.after(-SILENCE_OF_A_DEAD_SCHEDULER)
        return cls.objects.filter(started_at__range=(recently, database_clock.now())).exists()
