"""Tops up passages that have questions already, where a plain run starts from none."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class Stock:
    """A passage's questions: how many it has, and how many it can have."""

    provision: int
    substance: float
    held: int
    limit: int

    @property
    def room(self) -> int:
        return max(0, self.limit - self.held)


def top_up(wanted: int, stocks: Sequence[Stock]) -> list[int]:
    """Adds each question to the provision that has fewest, and says how many each passage got."""
    added = [0] * len(stocks)
    passages: dict[int, list[int]] = defaultdict(list)
    held: Counter[int] = Counter()
    for index, stock in enumerate(stocks):
        passages[stock.provision].append(index)
        held[stock.provision] += stock.held
    queue = [
        (held[provision], -sum(stocks[index].substance for index in own), own)
        for provision, own in passages.items()
    ]
    heapq.heapify(queue)
    while wanted > 0 and queue:
        count, rank, own = heapq.heappop(queue)
        if with_room := [index for index in own if stocks[index].room]:
            best = max(with_room, key=lambda i: stocks[i].substance / (2 * stocks[i].held + 1))
            stocks[best].held += 1
            added[best] += 1
            wanted -= 1
            heapq.heappush(queue, (count + 1, rank, own))
    return added
