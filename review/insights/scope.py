"""What a chart is about: a regulation, a bank or everything, from a day or from the start."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from generation.models import Revision
from regulations.models import Regulation
from review.banks import membership
from review.models import Bank, Objective, Review


@dataclass(frozen=True)
class Scope:
    regulation: Regulation | None = None
    since: datetime | None = None
    bank: Bank | None = None
    # One of the bank's.
    objective: Objective | None = None

    @property
    def in_period(self) -> Q:
        return Q(created_at__gte=self.since) if self.since else Q()

    def reviews(self) -> QuerySet[Review]:
        """Those that have not been undone, whatever their date."""
        # Not `standing()`: SQLite takes its "is null" for a rare value, and starts from there.
        undone = Review.objects.filter(undoes__gt=0).values("undoes")
        reviews = Review.objects.exclude(pk__in=undone).order_by()
        if self.regulation or self.bank:
            return reviews.filter(revision__in=Revision.objects.filter(self.holds("question__")))
        return reviews

    def holds(self, question: str = "") -> Q:
        """`question` is the path to the question's fields."""
        held = (
            Q(**{f"{question}provision__regulation": self.regulation}) if self.regulation else Q()
        )
        if self.objective:
            return held & membership.in_objective(self.objective, question)
        return held & membership.in_bank(self.bank, question) if self.bank else held
