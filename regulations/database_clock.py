"""The time by the database's clock, for leases. The clocks of workers' hosts may differ."""

from datetime import datetime, timedelta

from django.db import connection
from django.db.models.expressions import Combinable
from django.db.models.functions import Now
from django.utils import timezone


def now() -> datetime | Combinable:
    # SQLite is on this host, and its own time is cut to the millisecond.
    return timezone.now() if connection.vendor == "sqlite" else Now()


def after(delay: timedelta) -> datetime | Combinable:
    return now() + delay
