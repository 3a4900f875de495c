"""How often two reviewers who could not see each other's verdict gave the same one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q

from review import inbox
from review.insights.scope import Scope
from review.models import InboxItem, Review

Action = Review.Action
# With fewer double reviews than this, one verdict moves the figures too far to be worth showing.
MIN_DOUBLE_REVIEWS = 20
_IN_FAVOUR = frozenset({Action.APPROVE.value, Action.ACCEPT.value})
_OPINIONS = frozenset(each.value for each in Review.OPINIONS)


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
    """The pairs with the most double reviews first."""
    opinions = Review.objects.filter(action__in=_OPINIONS).order_by()
    rows = (
        scope.reviews()
        .filter(action__in=[*_OPINIONS, Action.ACCEPT, Action.REJECT])
        .filter(revision__in=opinions.values("revision"))
        .annotate(is_single=Q(batch=None), is_recent=scope.in_period)
        .order_by("revision_id", "pk")
        .values_list(
            "revision", "reviewer", "action", "is_ruling", "is_single", "is_recent", named=True
        )
    )
    undecided = inbox.open_items().exclude(reason=InboxItem.Reason.DISPUTED)
    blind = set(undecided.exclude(first_opinion_by=None).values_list("revision", flat=True))
    tables: dict[tuple[int, int], Counter[tuple[bool, bool]]] = defaultdict(Counter)
    for revision, reviews in groupby(rows, lambda row: row.revision):
        for first, second in _double_reviews(reviews, revision in blind):
            is_comparable = first.is_single and second.is_single and second.reviewer
            if is_comparable and second.is_recent and first.reviewer != second.reviewer:
                one, other = (
                    (first, second) if first.reviewer < second.reviewer else (second, first)
                )
                verdicts = one.action in _IN_FAVOUR, other.action in _IN_FAVOUR
                tables[one.reviewer, other.reviewer][verdicts] += 1
    names = {user.pk: user.get_full_name() or user.username for user in _people(tables)}
    pairs = [Pair((names[one], names[other]), table) for (one, other), table in tables.items()]
    return sorted(pairs, key=lambda pair: (-pair.total, pair.names))


def _people(pairs: Iterable[tuple[int, int]]) -> Iterable[User]:
    return User.objects.filter(pk__in={pk for pair in pairs for pk in pair})


def _double_reviews(reviews: Iterable[Any], is_blind: bool) -> Iterator[tuple[Any, Any]]:
    """Of one wording. Two who agree settle it; two who do not leave it to an editor's ruling."""
    opinions: list[Any] = []
    for review in reviews:
        if review.action in _OPINIONS:
            opinions.append(review)
            continue
        if review.is_ruling and len(opinions) > 1:
            yield opinions[-2], opinions[-1]
        elif opinions and (opinions[-1].action in _IN_FAVOUR) == (review.action in _IN_FAVOUR):
            yield opinions[-1], review
        opinions = []
    # An amendment makes an opinion lapse, so the last of two may itself await a second.
    if len(opinions) > 1 and not is_blind and opinions[-2].action != opinions[-1].action:
        yield opinions[-2], opinions[-1]
