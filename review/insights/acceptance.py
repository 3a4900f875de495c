"""How often reviewers accept, and why they reject."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Case, Count, DateField, Q, Value, When
from django.db.models.functions import Cast

from review.insights.scope import Scope
from review.models import Review

Action = Review.Action
NO_PRESET = "No preset reason"
BY_A_PERSON = "No model: written or imported"
_AUTOMATIC, _BULK, _EDITED = "automatic", "bulk", "edited"
_MAX_DAYS, _MAX_WEEKS = 31, 30


@dataclass
class Rate:
    as_written: int = 0
    after_edit: int = 0
    rejected: int = 0

    @property
    def accepted(self) -> int:
        return self.as_written + self.after_edit

    @property
    def decided(self) -> int:
        return self.accepted + self.rejected

    @property
    def share(self) -> float | None:
        return self.accepted / self.decided if self.decided else None

    def add(self, other: "Rate") -> None:
        self.as_written += other.as_written
        self.after_edit += other.after_edit
        self.rejected += other.rejected


@dataclass
class Acceptance:
    overall: Rate = field(default_factory=Rate)
    by_day: dict[date, Rate] = field(default_factory=lambda: defaultdict(Rate))
    by_model: dict[str, Rate] = field(default_factory=lambda: defaultdict(Rate))
    reasons: Counter[str] = field(default_factory=Counter)
    # Decisions that are left out of every rate.
    automatic: int = 0
    in_bulk: int = 0

    def over_time(self) -> tuple[str, dict[date, Rate]]:
        """The unit that suits the span, and the rate of each by its first day, idle ones too."""
        first, last = min(self.by_day), max(self.by_day)
        days = (last - first).days + 1
        unit = "day" if days <= _MAX_DAYS else "week" if days <= 7 * _MAX_WEEKS else "month"
        rates: dict[date, Rate] = defaultdict(Rate)
        for day in (first + timedelta(number) for number in range(days)):
            offset = {"day": 0, "week": day.weekday(), "month": day.day - 1}[unit]
            rates[day - timedelta(offset)].add(self.by_day.get(day) or Rate())
        return unit, dict(rates)


def acceptance(scope: Scope) -> Acceptance:
    """Only verdicts that settled a question count, so no blind opinion can show here."""
    verdicts = scope.reviews().filter(scope.in_period, action__in=(Action.ACCEPT, Action.REJECT))
    manner = Case(
        When(automatic=True, then=Value(_AUTOMATIC)),
        When(batch__isnull=False, then=Value(_BULK)),
        When(Q(revision__author__isnull=False, revision__number__gt=1), then=Value(_EDITED)),
        default=Value(""),
    )
    # A cast stays in the database; on SQLite, TruncDate calls Python for each row.
    on_day = Cast("created_at", DateField())
    rows = verdicts.values_list(on_day, "revision__model", "action", "reason", manner)
    labels, found = dict(Review.Reason.choices), Acceptance()
    for day, model, action, reason, how, number in rows.annotate(Count("pk")):
        if action == Action.REJECT:
            found.reasons[str(labels.get(reason, NO_PRESET))] += number
        if how == _AUTOMATIC:
            found.automatic += number
        elif how == _BULK:
            found.in_bulk += number
        else:
            accepted = "after_edit" if how == _EDITED else "as_written"
            rate = Rate(**{"rejected" if action == Action.REJECT else accepted: number})
            for total in (found.overall, found.by_day[day], found.by_model[model or BY_A_PERSON]):
                total.add(rate)
    return found
