"""How often reviewers accept, and why they reject."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta

from django.db.models import Case, Count, DateField, Q, Value, When
from django.db.models.functions import Cast
from django.utils.translation import gettext_lazy

from generation.models import AgentRun, Job, Revision
from review.insights.scope import Scope
from review.models import Review

Action = Review.Action
NO_PRESET = gettext_lazy("No preset reason")
BY_A_PERSON = gettext_lazy("Written or imported by a person")
_MAX_DAYS, _MAX_WEEKS = 31, 30


@dataclass
class Rate:
    as_written: int = 0
    # A person edited it, or had a model improve it.
    after_changes: int = 0
    rejected: int = 0
    # Nobody need have read these, so they are no part of the rate.
    accepted_in_bulk: int = 0
    rejected_in_bulk: int = 0
    automatic: int = 0

    @property
    def accepted(self) -> int:
        return self.as_written + self.after_changes

    @property
    def decided(self) -> int:
        return self.accepted + self.rejected

    @property
    def share(self) -> float | None:
        return self.accepted / self.decided if self.decided else None

    def add(self, counts: Mapping[str, int]) -> None:
        for name, number in counts.items():
            setattr(self, name, getattr(self, name) + number)


@dataclass
class Acceptance:
    overall: Rate = field(default_factory=Rate)
    by_day: dict[date, Rate] = field(default_factory=lambda: defaultdict(Rate))
    by_model: dict[str, Rate] = field(default_factory=lambda: defaultdict(Rate))
    reasons: Counter[str] = field(default_factory=Counter)

    def over_time(self) -> tuple[str, dict[date, Rate]]:
        """The unit that suits the span, and the rate of each by its first day, idle ones too."""
        first, last = min(self.by_day), max(self.by_day)
        days = (last - first).days + 1
        unit = "day" if days <= _MAX_DAYS else "week" if days <= 7 * _MAX_WEEKS else "month"
        rates: dict[date, Rate] = defaultdict(Rate)
        for day in (first + timedelta(number) for number in range(days)):
            offset = {"day": 0, "week": day.weekday(), "month": day.day - 1}[unit]
            rates[day - timedelta(offset)].add(vars(self.by_day.get(day) or Rate()))
        return unit, dict(rates)


def acceptance(scope: Scope) -> Acceptance:
    """Only verdicts that settled a question count, so no blind opinion can show here."""
    verdicts = scope.reviews().filter(scope.in_period, action__in=(Action.ACCEPT, Action.REJECT))
    # A cast stays in the database; on SQLite, TruncDate calls Python for each row.
    on_day = Cast("created_at", DateField())
    # Revisions are told apart by lists of ids, which indexes give. A join would read each wording.
    models = list(Revision.objects.order_by().values_list("model", flat=True).distinct())
    by_model = [When(_of(model=name), then=place) for place, name in enumerate(models[1:], 1)]
    rows = verdicts.values_list(on_day, Case(*by_model, default=0), "reason", _field_of_rate())
    labels, found = dict(Review.Reason.choices), Acceptance()
    for day, place, reason, name, number in rows.annotate(Count("pk")):
        model = models[place]
        if name in ("rejected", "rejected_in_bulk"):
            found.reasons[str(labels.get(reason, NO_PRESET))] += number
        for total in (found.overall, found.by_day[day], found.by_model[model or str(BY_A_PERSON)]):
            total.add({name: number})
    return found


def _of(**revisions: object) -> Q:
    return Q(revision__in=Revision.objects.filter(**revisions).values("pk"))


def _field_of_rate() -> Case:
    is_rejection, in_bulk = Q(action=Action.REJECT), Q(batch__isnull=False)
    improvements = Job.objects.filter(run__in=AgentRun.objects.filter(kind=AgentRun.Kind.IMPROVE))
    tests = {
        "automatic": Q(automatic=True),
        "rejected_in_bulk": is_rejection & in_bulk,
        "accepted_in_bulk": in_bulk,
        "rejected": is_rejection,
        "after_changes": _of(author__gt=0, number__gt=1) | _of(job__in=improvements),
    }
    cases = (When(test, then=Value(name)) for name, test in tests.items())
    return Case(*cases, default=Value("as_written"))
