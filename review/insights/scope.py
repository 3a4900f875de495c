"""What a chart is about: one regulation or all, from a day or from the start."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from regulations.models import Regulation
from review.models import Review


@dataclass(frozen=True)
class Scope:
    regulation: Regulation | None = None
    since: datetime | None = None

    @property
    def in_period(self) -> Q:
        return Q(created_at__gte=self.since) if self.since else Q(pk__gt=0)

    def reviews(self) -> QuerySet[Review]:
        """Those that stand, whatever their date."""
        reviews = Review.objects.standing().order_by()
        if self.regulation:
            return reviews.filter(revision__question__provision__regulation=self.regulation)
        return reviews
