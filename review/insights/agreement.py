"""How often two reviewers who could not see each other's verdict gave the same one."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db.models import Case, Count, Exists, F, IntegerField, OuterRef, Q, Subquery, When

from review.insights.scope import Scope
from review.models import Effect, Review

Action = Review.Action
# With fewer double reviews than this, one verdict moves the figures too far to be worth showing.
MIN_DOUBLE_REVIEWS = 20
_IN_FAVOUR = (Action.APPROVE, Action.ACCEPT)
_VERDICTS = (*_IN_FAVOUR, Action.OBJECT, Action.REJECT)


@dataclass(frozen=True)
class Pair:
    names: tuple[str, str]
    # How often each combination was given, as (one is in favour, the other is in favour).
    verdicts: Counter[tuple[bool, bool]]

    @property
    def total(self) -> int:
        return self.verdicts.total()

    @property
    def both_accepted(self) -> int:
        return self.verdicts[True, True]

    @property
    def both_rejected(self) -> int:
        return self.verdicts[False, False]

    @property
    def agreed(self) -> int:
        return self.both_accepted + self.both_rejected

    @property
    def share(self) -> float | None:
        return self.agreed / self.total if self.total >= MIN_DOUBLE_REVIEWS else None

    @property
    def kappa(self) -> float | None:
        """Cohen's. It is undefined if both always gave one and the same verdict."""
        total = self.total
        one = self.both_accepted + self.verdicts[True, False]
        other = self.both_accepted + self.verdicts[False, True]
        by_chance = one * other + (total - one) * (total - other)
        if total < MIN_DOUBLE_REVIEWS or by_chance == total**2:
            return None
        return (self.agreed * total - by_chance) / (total**2 - by_chance)


def agreement(scope: Scope) -> list[Pair]:
    """The pairs with the most double reviews first. An opinion that awaits a second is in none."""
    opinions = Review.objects.filter(action__in=Review.OPINIONS).values("revision")
    seconds = scope.reviews().filter(
        scope.in_period, revision__in=opinions, action__in=_VERDICTS, is_ruling=False
    )
    # Not `batch=None`, from which SQLite would start, and read every review.
    seconds = seconds.exclude(batch__isnull=False)
    # A verdict that settled the question gave the first opinion away, even if it was undone.
    undone = Review.objects.filter(undoes__action__in=(Action.ACCEPT, Action.REJECT))
    seconds = seconds.exclude(revision__in=undone.values("revision"))
    rows = seconds.values_list(_first_opinion(), "reviewer", "action").annotate(Count("pk"))
    tables: dict[tuple[int, int], Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for first, reviewer, action, number in rows:
        if first and reviewer and abs(first) != reviewer:
            given = sorted([(abs(first), first > 0), (reviewer, action in _IN_FAVOUR)])
            (one, ones_verdict), (other, others_verdict) = given
            tables[one, other][ones_verdict, others_verdict] += number
    people = User.objects.filter(pk__in={pk for pair in tables for pk in pair})
    names = {user.pk: user.get_full_name() or user.username for user in people}
    pairs = [Pair((names[one], names[other]), table) for (one, other), table in tables.items()]
    return sorted(pairs, key=lambda pair: (-pair.total, pair.names))


def _first_opinion() -> Subquery:
    """The id of whoever gave the opinion that a verdict follows, negated for an objection."""
    earlier = Scope().reviews().filter(revision=OuterRef("revision"), pk__lt=OuterRef("pk"))
    # The two did not judge against the same law.
    amendments = Effect.objects.exclude(outcome=Effect.Outcome.CARRIED_OVER).filter(
        revision=OuterRef("revision"),
        event__created_at__gte=OuterRef("created_at"),
        event__created_at__lte=OuterRef(OuterRef("created_at")),
    )
    signed_id = Case(
        When(Q(batch__isnull=False) | Exists(amendments), then=None),
        When(action=Action.APPROVE, then=F("reviewer")),
        When(action=Action.OBJECT, then=-F("reviewer")),
        output_field=IntegerField(),
    )
    last = earlier.filter(action__in=_VERDICTS).order_by("-pk")
    return Subquery(last.values(signed_id=signed_id)[:1])
