"""What a chart is about: one regulation or all, from a day or from the start."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from generation.models import Revision
from regulations.models import Regulation
from review.models import Review


@dataclass(frozen=True)
class Scope:
    regulation: Regulation | None = None
    since: datetime | None = None

    @property
    def in_period(self) -> Q:
        return Q(created_at__gte=self.since) if self.since else Q()

    def reviews(self) -> QuerySet[Review]:
        """Those that have not been undone, whatever their date."""
        # Not `standing()`: SQLite takes its "is null" for a rare value, and starts from there.
        undone = Review.objects.filter(undoes__gt=0).values("undoes")
        reviews = Review.objects.exclude(pk__in=undone).order_by()
        if self.regulation:
            own = Revision.objects.filter(question__provision__regulation=self.regulation)
            return reviews.filter(revision__in=own)
        return reviews
