"""The queue in which one process's calls to one provider wait for their turn."""

import bisect
import random
import threading
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

from generation.limits.backoff import Backoff
from generation.limits.ledger import Ledger, Ledgers, Reservation
from generation.limits.rates import Rates

# How often a waiting call sees whether it is still wanted.
POLL_SECONDS = 0.25
# How often a process looks at the ledger for other processes' 429s, and for tokens handed back.
SHARE_SECONDS = 1.0


def _go_on() -> None:
    """Nothing interrupts."""


@dataclass(frozen=True)
class Wish:
    rates: Rates = field(default_factory=Rates)
    tokens: int = 0
    is_urgent: bool = False
    # A call that is tried again keeps its place in the queue.
    made_at: float = field(default_factory=time.monotonic)
    # Either raises to give up. The first is the last thing before the call's turn is granted.
    before_call: Callable[[], None] = _go_on
    while_waiting: Callable[[], None] = _go_on


@dataclass(frozen=True)
class Turn:
    rates: Rates
    reservation: Reservation | None
    cuts_before: int


@dataclass(eq=False)
class _Place:
    wish: Wish
    woken: threading.Event = field(default_factory=threading.Event)


class Gate:
    """Each `enter` is followed by `leave`. No lock is held while the ledger is waited for."""

    def __init__(self, provider: str, ledgers: Ledgers) -> None:
        self.provider = provider
        self.backoff = Backoff()
        self._ledgers = ledgers
        self._name = uuid.uuid4().hex
        self._lock = threading.Lock()
        self._queue: list[_Place] = []
        self._in_flight = 0
        self._share_at = 0.0

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def enter(self, wish: Wish) -> Turn:
        self._share()
        place, ask_at = _Place(wish), 0.0
        with self._lock:
            bisect.insort(self._queue, place, key=lambda p: (not p.wish.is_urgent, p.wish.made_at))
        try:
            while True:
                place.woken.clear()
                if time.time() >= ask_at and (cuts := self._take_slot(place)) is not None:
                    granted = self._reserve(wish)
                    if not isinstance(granted, float):
                        return Turn(wish.rates, granted, cuts)
                    # The jitter gives each process its chance at the next place.
                    ask_at = time.time() + min(granted, SHARE_SECONDS) + random.uniform(0, 0.02)
                wait = max(ask_at, self.backoff.held_until) - time.time()
                if not place.woken.wait(wait if 0 < wait < POLL_SECONDS else POLL_SECONDS):
                    wish.while_waiting()
                    self._share()
        finally:
            with self._lock:
                self._step_out(place)

    def answered(self, turn: Turn) -> None:
        with self._lock:
            was_backing_off = self.backoff.allowed is not None
            self.backoff.answered(turn.cuts_before, time.time())
            has_recovered = was_backing_off and self.backoff.allowed is None
        if has_recovered:
            self._ledgers.try_to_change(self.provider, self._exchange)

    def refused(self, turn: Turn, retry_after: float, delay: float) -> None:
        """The provider said 429."""
        with self._lock:
            now, backoff = time.time(), self.backoff
            is_news = turn.cuts_before == backoff.cuts
            is_news |= now + retry_after > max(now, backoff.held_until) + POLL_SECONDS
            backoff.refused(turn.cuts_before, self._in_flight, delay, now)
            backoff.hold(now + retry_after)
        if is_news:
            self._ledgers.try_to_change(self.provider, self._exchange)

    def leave(self, turn: Turn, tokens: int | None = None) -> None:
        """`tokens` is what the call used. Where that is unknown, its estimate stands."""
        self._free_slot()
        if (reservation := turn.reservation) and turn.rates.tokens and tokens is not None:
            self._ledgers.try_to_change(
                self.provider, lambda ledger: ledger.settle(turn.rates, reservation, tokens)
            )

    def _take_slot(self, place: _Place) -> int | None:
        with self._lock:
            is_admitted = self.backoff.admits(self._in_flight, len(self._queue), time.time())
            if not is_admitted or self._queue[0] is not place:
                return None
            self._in_flight += 1
            # Under a rate limit it stays in front, so that only one call at a time asks the ledger.
            if not place.wish.rates:
                self._step_out(place)
            return self.backoff.cuts

    def _reserve(self, wish: Wish) -> Reservation | float | None:
        def reserve(ledger: Ledger) -> Reservation | float:
            return ledger.reserve(wish.rates, wish.tokens, time.time(), is_urgent=wish.is_urgent)

        try:
            wish.before_call()
            granted = self._ledgers.change(self.provider, reserve) if wish.rates else None
        except BaseException:
            self._free_slot()
            raise
        if isinstance(granted, float):
            self._free_slot()
        return granted

    def _free_slot(self) -> None:
        with self._lock:
            self._in_flight -= 1
            self._wake_first()

    def _step_out(self, place: _Place) -> None:
        if place in self._queue:
            self._queue.remove(place)
            self._wake_first()

    def _wake_first(self) -> None:
        if self._queue:
            self._queue[0].woken.set()

    def _share(self) -> None:
        with self._lock:
            now = time.time()
            if now < self._share_at:
                return
            self._share_at = now + SHARE_SECONDS
        if self.backoff.allowed is not None or self.backoff.is_recent(now):
            self._ledgers.try_to_change(self.provider, self._exchange)
        else:
            self._ledgers.try_to_read(self.provider, self._learn)

    def _learn(self, ledger: Ledger) -> None:
        with self._lock:
            self.backoff.learn(ledger, self._in_flight, time.time())

    def _exchange(self, ledger: Ledger) -> None:
        self._learn(ledger)
        self.backoff.tell(ledger)
        ledger.report(self._name, self.backoff.at_once, time.time())
