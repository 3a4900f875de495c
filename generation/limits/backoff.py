"""How many calls one process makes to a provider at once: halved by a 429, grown by replies."""

from dataclasses import dataclass

from generation.limits.ledger import Ledger

MAX_WAIT_SECONDS = 60
# For each reply, so by about a fifth for each round of calls.
_GROWTH = 0.2
# Even with no retry delay, a process must not spin while others hold the provider's places.
_SHORTEST_HOLD_SECONDS = 0.05
# 429s that different processes get this close together are one burst.
_BURST_SECONDS = 2.0
_NEWS_SECONDS = 10.0
_MEMORY_SECONDS = 300.0


@dataclass
class Backoff:
    # None while nothing is held back.
    allowed: float | None = None
    held_until: float = 0.0
    # A call that left before the latest cut says nothing about the new allowance.
    cuts: int = 0
    cut_at: float = 0.0
    answered_at: float = 0.0
    # 429s to calls that went alone, with no reply to anybody in between.
    refusals: int = 0
    _most_wanted: int = 0

    @property
    def at_once(self) -> int | None:
        return None if self.allowed is None else int(self.allowed)

    def is_recent(self, now: float) -> bool:
        return now - self.cut_at < _MEMORY_SECONDS

    def admits(self, in_flight: int, waiting: int, now: float) -> bool:
        if not in_flight and waiting == 1 and not self.is_recent(now):
            self.allowed, self.refusals = None, 0
        self._most_wanted = max(self._most_wanted, in_flight + waiting)
        return now >= self.held_until and (self.allowed is None or in_flight + 1 <= self.allowed)

    def answered(self, cuts_before: int, now: float) -> None:
        self.answered_at, self.refusals = now, 0
        if self.allowed is not None and cuts_before == self.cuts:
            self.allowed += max(1 / self.allowed, _GROWTH)
            if self.allowed >= self._most_wanted + 1:
                self.allowed = None

    def refused(self, cuts_before: int, in_flight: int, delay: float, now: float) -> None:
        """`in_flight` includes the call that was refused."""
        if cuts_before != self.cuts:
            return
        self._cut(in_flight)
        self.cut_at = now
        if in_flight == 1:
            # There are no fewer calls to make, so they are made less often.
            wait = max(delay, _SHORTEST_HOLD_SECONDS) * 2.0 ** min(self.refusals, 20)
            self.hold(now + min(wait, MAX_WAIT_SECONDS))
            self.refusals += 1

    def hold(self, until: float) -> None:
        self.held_until = max(self.held_until, until)

    def learn(self, ledger: Ledger, in_flight: int, now: float) -> None:
        """Takes on what other processes have met."""
        self.hold(ledger.held_until)
        if ledger.answered_at > self.answered_at:
            self.answered_at, self.refusals = ledger.answered_at, 0
        if ledger.cut_at > self.cut_at + _BURST_SECONDS:
            self.cut_at = ledger.cut_at
            if in_flight and now - ledger.cut_at < _NEWS_SECONDS:
                self._cut(in_flight)

    def tell(self, ledger: Ledger) -> None:
        ledger.held_until = max(ledger.held_until, self.held_until)
        ledger.cut_at = max(ledger.cut_at, self.cut_at)
        ledger.answered_at = max(ledger.answered_at, self.answered_at)

    def _cut(self, in_flight: int) -> None:
        if self.allowed is None:
            self._most_wanted = in_flight
        self.allowed = max(1.0, min(self.allowed or in_flight, in_flight) / 2)
        self.cuts += 1
