"""Deals out a run's types, difficulties and focuses, and its questions over the passages."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from generation.assignment import Order
from generation.brief import Brief
from regulations.passages import Passage

MAX_QUESTIONS_A_PASSAGE = 20
_NUMBER_TYPES = ("numerical", "numerical_range")
_MIN_WORDS_OF_A_RULE = 8
_CITED_NUMBER = re.compile(
    r"^\S+ |\b\w+\.? \d+\w?(?:\(\w+\))+|\b(?:Art\w+|paragraphs?|points?) \d+|\d+/\d+", re.M
)
_QUANTITY = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|eight|nine|ten|twelve) "
    r"(?:\w+ )?(?:hour|day|week|month|year)"
)
_PROCEDURE = re.compile(
    r"subject.matter|committee procedure|exercise of the delegation|entry into force|repeal"
    r"|addressees|evaluation and review",
    re.IGNORECASE,
)


class Dealer:
    """Gives each order whatever the run has least of so far."""

    def __init__(
        self, brief: Brief, issued: Iterable[Order] = (), kept: Iterable[Order] = ()
    ) -> None:
        """`issued` are all earlier orders, and `kept` the questions that came of them."""
        self._brief = brief
        issued, kept = list(issued), list(kept)
        self._next_place = Counter(order.type for order in issued)
        self._types = Counter(order.type for order in kept)
        self._difficulties = Counter(order.difficulty for order in kept)
        self._focuses = Counter(order.focus for order in issued)
        self._pairs = Counter((order.focus, order.type) for order in issued)

    def deal(self, passage: Passage, count: int, limit: int | None = None) -> tuple[Order, ...]:
        brief = self._brief
        has_quantity = bool(_QUANTITY.search(_CITED_NUMBER.sub("", passage.text)))
        types = [t for t in brief.types if has_quantity or t not in _NUMBER_TYPES] or brief.types
        orders: list[Order] = []
        for _ in range(count):
            here = Counter(order.focus for order in orders)
            # Types that need a quantity get the passages that have one.
            kind = min(types, key=lambda t: (self._types[t], t not in _NUMBER_TYPES))
            focus = min(
                brief.focus_names, key=lambda f: (here[f], self._pairs[f, kind], self._focuses[f])
            )
            orders.append(Order(focus, kind, self._difficulty(), self._next_place[kind], limit))
            for counter, name in (
                (self._types, kind),
                (self._next_place, kind),
                (self._focuses, focus),
            ):
                counter[name] += 1
            self._pairs[focus, kind] += 1
        return tuple(orders)

    def _difficulty(self) -> str:
        mix = {
            name: weight for name, weight in sorted(self._brief.difficulty_mix.items()) if weight
        }
        level = min(mix, key=lambda name: (self._difficulties[name] + 0.5) / mix[name], default="")
        self._difficulties[level] += 1
        return level


def usual_count(brief: Brief, passages: int) -> int:
    """One question a focus, or more where that is too few to try every type."""
    return max(len(brief.focuses), -(-len(brief.types) // max(1, passages)))


def substance(passage: Passage) -> float:
    """About how many rules a passage states. The legislator's own procedure counts for little."""
    statements = re.split(r"\n|(?<=[^\W\d][.;]) (?=[^\W\d])", passage.text)
    count = sum(len(statement.split()) >= _MIN_WORDS_OF_A_RULE for statement in statements)
    return max(1, count) * (0.1 if _PROCEDURE.search(passage.chunk.heading) else 1)


def most_questions(weight: float) -> int:
    """For a passage of that substance: two for each rule stated."""
    return min(MAX_QUESTIONS_A_PASSAGE, max(2, math.ceil(2 * weight)))


def spread(wanted: int, passages: Sequence[Passage], had: Sequence[int]) -> list[int]:
    """How many more questions each passage gets, in proportion to its substance."""
    weights = [substance(passage) for passage in passages]
    totals = list(had)
    # Highest averages (Sainte-Laguë).
    queue = [
        (-weight / (2 * n + 1), i) for i, (weight, n) in enumerate(zip(weights, had, strict=True))
    ]
    heapq.heapify(queue)
    while wanted > 0 and queue:
        _, index = heapq.heappop(queue)
        if totals[index] < most_questions(weights[index]):
            totals[index] += 1
            wanted -= 1
            heapq.heappush(queue, (-weights[index] / (2 * totals[index] + 1), index))
    return [total - before for total, before in zip(totals, had, strict=True)]
