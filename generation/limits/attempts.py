"""Gets one reply from one model: waits for a turn, and tries again for as long as that is wise."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from generation.config import AgentConfig
from generation.journal import Journal
from generation.limits import rates
from generation.limits.backoff import MAX_WAIT_SECONDS
from generation.limits.gate import POLL_SECONDS, Gate, Wish
from generation.limits.standing import Standing
from generation.providers.base import ProviderError, RequestRejected, SetupError, TransientError

T = TypeVar("T")

# A provider that asks for a longer wait has hit a daily cap or the like.
MAX_RETRY_AFTER_SECONDS = 300
# For a model that fails only now and then. With 30% errors, one call in 70 million uses them up.
MOST_ATTEMPTS = 15
_MOST_SECONDS = 600
_LATELY_SECONDS = 300
# 429s in a row to lone calls, after which a provider is taken to be shut, and not merely busy.
MOST_REFUSALS = 10
MOST_REFUSALS_WITH_FALLBACK = 5
# A provider may refuse one call for ever while it answers the rest.
_MOST_REFUSALS_OF_A_CALL = 100
# Beyond the usual retries the wait stops doubling: the model is known to be there.
_LAST_DOUBLING = 3


class Shut(SetupError):
    """The provider takes no calls for now."""


@dataclass
class Attempts(Generic[T]):
    config: AgentConfig
    journal: Journal
    gate: Gate
    standing: Standing
    send: Callable[[], T]
    # The least that the call will use, what to reserve for it, and what a result did use.
    least_tokens: int = 0
    tokens: int = 0
    tokens_of: Callable[[T], int | None] = lambda result: None
    is_urgent: bool = False
    # With another model to turn to, there is less reason to wait for this one.
    has_fallback: bool = False
    is_probe: bool = False

    made: int = field(default=0, init=False)
    _failures: int = field(default=0, init=False)
    _began: float = field(default_factory=time.monotonic, init=False)
    _first_failed_at: float = field(default=0.0, init=False)
    _sent_at: float = field(default=0.0, init=False)

    def run(self) -> T:
        """Raises the last `ProviderError`, or whatever the journal interrupts with."""
        wish = self._wish()
        while True:
            try:
                return self._attempt(wish)
            except TransientError as error:
                self._first_failed_at = self._first_failed_at or time.monotonic()
                self._failures += not error.is_rate_limit
                self._give_up_if_due(error)
                pause(self._wait_after(error), self._while_waiting)

    def met_silence(self, error: ProviderError) -> bool:
        """Whether the model has answered nobody since this call, which ended so, began to fail."""
        if isinstance(error, SetupError):
            return True
        is_busy = isinstance(error, TransientError) and error.is_rate_limit
        if is_busy or isinstance(error, RequestRejected):
            return False
        # From the start of a lone attempt, or calls that hang beside it would look like work.
        since = min(self._first_failed_at, self._sent_at) or self._began
        return not self.standing.works_since(since)

    def _wish(self) -> Wish:
        provider = self.gate.provider
        allowed = self.config.rates_for(provider)
        if 0 < allowed.tokens < self.least_tokens:
            raise RequestRejected(
                f"The request has about {self.least_tokens:,} tokens, and {provider} is limited "
                f"to {allowed.tokens:,} a minute. Raise {rates.variable(provider, 'tokens')}."
            )
        return Wish(
            allowed,
            self.tokens,
            self.is_urgent,
            self._began,
            self.journal.before_call,
            self._while_waiting,
        )

    def _attempt(self, wish: Wish) -> T:
        turn, used = self.gate.enter(wish), None
        self.made, self._sent_at = self.made + 1, time.monotonic()
        try:
            with self.standing.calling():
                result = self.send()
            used = self.tokens_of(result)
            self.gate.answered(turn)
            return result
        except SetupError as error:
            raise self._down(error) from None
        except TransientError as error:
            if (wait := error.retry_after or 0) > MAX_RETRY_AFTER_SECONDS:
                raise self._shut(f"takes no more calls for {wait / 60:.0f} minutes.") from None
            if error.is_rate_limit:
                used = 0
                self.gate.refused(turn, wait, self.config.retry_delay or 0)
            raise
        finally:
            self.gate.leave(turn, used)

    def _give_up_if_due(self, error: TransientError) -> None:
        usual = (self.config.max_retries or 0) + 1
        if self.is_probe:
            is_due = True
        elif self.config.has_fixed_retries:
            is_due = self.made >= usual
        elif error.is_rate_limit:
            most = MOST_REFUSALS_WITH_FALLBACK if self.has_fallback else MOST_REFUSALS
            if self.gate.backoff.refusals >= most:
                self.gate.backoff.refusals = 0
                raise self._shut(f"refuses every call: {error}") from None
            is_due = self.made >= _MOST_REFUSALS_OF_A_CALL
        else:
            is_due = self._failures >= usual and not self._deserves_more()
        if is_due:
            raise error if self.standing.works_since(self._first_failed_at) else self._down(error)

    def _deserves_more(self) -> bool:
        if self._failures >= MOST_ATTEMPTS:
            return False
        if time.monotonic() > self._first_failed_at + _MOST_SECONDS:
            return False
        if self.standing.works_since(self._first_failed_at):
            return True
        answered_lately = self.standing.answered_at > self._first_failed_at - _LATELY_SECONDS
        return answered_lately and not self.standing.down and not self.has_fallback

    def _wait_after(self, error: TransientError) -> float:
        doublings = min(self.made - 1, 20 if self.config.has_fixed_retries else _LAST_DOUBLING)
        backoff = min((self.config.retry_delay or 0) * 2.0**doublings, MAX_WAIT_SECONDS)
        # Jitter only adds, so that threads spread out and none comes back early.
        return max(error.retry_after or 0, backoff) * random.uniform(1, 1.25)

    def _while_waiting(self) -> None:
        self.journal.while_waiting()
        if (down := self.standing.down) and down[0] > self._began:
            # Another call has just found out what this one is waiting to.
            if isinstance(down[1], SetupError) and (self.has_fallback or isinstance(down[1], Shut)):
                raise SetupError(str(down[1]))
            if self.has_fallback:
                raise ProviderError(str(down[1]))

    def _shut(self, what: str) -> ProviderError:
        return self._down(Shut(f"{self.gate.provider} {what} Wait, or raise the account's limits."))

    def _down(self, error: ProviderError) -> ProviderError:
        # A copy, since the error's traceback would keep the whole job in memory.
        self.standing.went_down(type(error)(str(error)))
        return error


def pause(seconds: float, check: Callable[[], None]) -> None:
    """Sleeps, unless `check` raises."""
    ends = time.monotonic() + seconds
    check()
    while (left := ends - time.monotonic()) > 0:
        time.sleep(min(left, POLL_SECONDS))
        check()
