"""What everyone who calls a provider must know: the last minute's calls, and its 429s."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from generation.limits.rates import Rates

T = TypeVar("T")

# A minute, and the time that a request may take to reach the provider.
WINDOW_SECONDS = 62.0
# Calls are spread over the minute, but for this part of it. A run that took the whole allowance
# at once would leave an urgent call nothing to go ahead with until the next minute.
_BURST = 0.1
# An urgent call that has to wait asks again sooner than this.
_RIGHT_OF_WAY_SECONDS = 2.0
_REPORT_LASTS_SECONDS = 120


@dataclass(frozen=True)
class Reservation:
    ends: int
    tokens: int


@dataclass
class Ledger:
    """Times are seconds since the epoch. Every field can be written as JSON."""

    # Requests and tokens, by the second at which they stop counting.
    spent: dict[str, list[int]] = field(default_factory=dict)
    paced_until: float = 0.0
    urgent_until: float = 0.0

    held_until: float = 0.0
    cut_at: float = 0.0
    answered_at: float = 0.0
    # For each process that is backing off: its calls at once, and when it said so.
    backing_off: dict[str, list[float]] = field(default_factory=dict)

    def reserve(
        self, rates: Rates, tokens: int, now: float, *, is_urgent: bool = False
    ) -> Reservation | float:
        """A place in this minute, or else the seconds until there may be one."""
        self.spent = self._counting(now)
        tokens = min(tokens, rates.tokens)
        free_at = self._room_at(rates, tokens, now)
        if not is_urgent:
            free_at = max(free_at, self.urgent_until, self.paced_until - _BURST * WINDOW_SECONDS)
        if free_at > now:
            if is_urgent:
                self.urgent_until = now + _RIGHT_OF_WAY_SECONDS
            return free_at - now
        ends = math.ceil(now + WINDOW_SECONDS)
        requests_before, tokens_before = self.spent.get(str(ends), (0, 0))
        self.spent[str(ends)] = [requests_before + 1, tokens_before + tokens]
        self.paced_until = max(self.paced_until, now) + rates.share_of(tokens) * WINDOW_SECONDS
        return Reservation(ends, tokens)

    def settle(self, rates: Rates, reservation: Reservation, tokens: int) -> None:
        """Puts what a call used in place of its estimate."""
        if entry := self.spent.get(str(reservation.ends)):
            entry[1] += tokens - reservation.tokens
            more = min(1, rates.share_of(tokens)) - rates.share_of(reservation.tokens)
            self.paced_until += more * WINDOW_SECONDS

    def used(self, now: float) -> tuple[int, int]:
        """The requests and tokens of the last minute."""
        entries = self._counting(now).values()
        return sum(entry[0] for entry in entries), sum(entry[1] for entry in entries)

    def report(self, process: str, at_once: int | None, now: float) -> None:
        self.backing_off = self._reports(now)
        if at_once is None:
            self.backing_off.pop(process, None)
        else:
            self.backing_off[process] = [at_once, now]

    def calls_at_once(self, now: float) -> int:
        """Of all the processes that are backing off. 0 if none is."""
        return int(sum(report[0] for report in self._reports(now).values()))

    def _reports(self, now: float) -> dict[str, list[float]]:
        oldest = now - _REPORT_LASTS_SECONDS
        return {name: report for name, report in self.backing_off.items() if report[1] > oldest}

    def _counting(self, now: float) -> dict[str, list[int]]:
        return {ends: entry for ends, entry in self.spent.items() if int(ends) > now}

    def _room_at(self, rates: Rates, wanted: int, now: float) -> float:
        requests, tokens = self.used(now)
        moment = now
        for ends in sorted(self.spent, key=int):
            has_requests = not rates.requests or requests < rates.requests
            if has_requests and (not rates.tokens or tokens + wanted <= rates.tokens):
                break
            moment = float(ends)
            requests, tokens = requests - self.spent[ends][0], tokens - self.spent[ends][1]
        return moment


class Ledgers:
    """Keeps each provider's ledger in memory. A site keeps them in its database instead."""

    def __init__(self) -> None:
        self._ledgers: dict[str, Ledger] = defaultdict(Ledger)
        self._lock = threading.Lock()

    def change(self, provider: str, edit: Callable[[Ledger], T]) -> T:
        """Nobody else changes the ledger meanwhile. `edit` may be called more than once."""
        with self._lock:
            return edit(self._ledgers[provider])

    def try_to_change(self, provider: str, edit: Callable[[Ledger], None]) -> None:
        """For a change that is better lost than made twice or waited for."""
        self.change(provider, edit)

    def try_to_read(self, provider: str, read: Callable[[Ledger], None]) -> None:
        self.change(provider, read)
