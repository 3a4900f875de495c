"""Waiting for a turn and trying again, with no database."""

import itertools
import random
import threading
import time

import pytest

from generation.calling import CallFailed
from generation.config import AgentConfig
from generation.environment import ConfigError
from generation.journal import Interrupted, Journal
from generation.limits import attempts, backoff
from generation.limits.ledger import Ledgers
from generation.limits.limiter import Limiter
from generation.limits.rates import Rates
from generation.providers.base import SetupError
from tests.generation.limits.support import FINE, ask, meanwhile
from tests.modelserver import Fault
from tests.support.replies import in_turn
from tests.support.site import PATIENCE_SECONDS, wait_for


@pytest.fixture(autouse=True)
def _answers(modelserver):
    modelserver.script = lambda call: FINE


def test_a_model_that_fails_now_and_then_gets_more_attempts(modelserver):
    modelserver.script = in_turn(FINE, *[Fault.status(500)] * 9, FINE)

    assert [ask(), ask()] == ["local:first"] * 2


def test_a_model_that_is_down_is_given_up_on_sooner_once_that_is_known(modelserver, waits):
    ask()
    modelserver.script = lambda call: Fault.status(503)
    for times in (15, 5):
        with pytest.raises(CallFailed, match=rf"failed {times} times: .*HTTP 503"):
            ask(retry_delay=1)

    assert sum(waits) < 150


def test_a_model_that_is_busy_with_another_call_is_not_down(modelserver):
    over = threading.Event()
    flaky = in_turn(*[Fault.status(500)] * 6, FINE)
    modelserver.script = lambda call: flaky(call) if call.prompt == "?" else over.wait() and FINE
    slow = meanwhile(ask, "slow")
    wait_for(lambda: modelserver.calls, "the slow call")
    try:
        assert ask() == "local:first"
    finally:
        over.set()
        slow.result(PATIENCE_SECONDS)


@pytest.mark.parametrize("status", [500, 429])
def test_a_chosen_number_of_retries_is_kept_to(modelserver, monkeypatch, status):
    ask()
    monkeypatch.setenv("QUIZSITE_MAX_RETRIES", "1")
    modelserver.script = lambda call: Fault.status(status)

    with pytest.raises(CallFailed, match="failed 2 times"):
        ask()


def test_a_provider_that_takes_two_calls_at_once_slows_calls_and_fails_none(modelserver):
    places = threading.Semaphore(2)

    def two_at_once(call):
        if not places.acquire(blocking=False):
            return Fault.status(429)
        time.sleep(0.03)
        places.release()
        return FINE

    modelserver.script = two_at_once
    calls = [meanwhile(ask) for _ in range(40)]

    assert {call.result(PATIENCE_SECONDS) for call in calls} == {"local:first"}
    assert len(modelserver.calls) < 120


def test_a_provider_that_refuses_every_call_ends_as_a_reason_to_pause(modelserver, monkeypatch):
    monkeypatch.setattr(backoff, "MAX_WAIT_SECONDS", 0.01)
    modelserver.script = lambda call: Fault.status(429)

    with pytest.raises(SetupError, match=r"local refuses every call: .*429"):
        ask()
    assert len(modelserver.calls) == attempts.MOST_REFUSALS


def test_retry_after_holds_back_other_workers_too(modelserver):
    ledgers, arrivals = Ledgers(), []
    replies = in_turn(Fault.status(429, retry_after=1), FINE, FINE)
    modelserver.script = lambda call: arrivals.append(time.time()) or replies(call)
    first = meanwhile(ask, limiter=Limiter(ledgers))
    wait_for(lambda: ledgers.change("local", lambda ledger: ledger.held_until), "the 429")
    ask(limiter=Limiter(ledgers))
    first.result(PATIENCE_SECONDS)

    assert min(arrivals[1:]) - arrivals[0] >= 1


def test_an_urgent_call_goes_ahead_of_those_that_a_429_holds_back(modelserver):
    limiter = Limiter()
    gate = limiter.gates["local"]
    gate.backoff = backoff.Backoff(allowed=1, held_until=float("inf"), cut_at=time.time())
    calls = [meanwhile(ask, "bulk", limiter=limiter) for _ in range(5)]
    wait_for(lambda: gate.waiting == 5, "the run's calls")
    calls.append(meanwhile(ask, "urgent", limiter=limiter, is_urgent=True))
    wait_for(lambda: gate.waiting == 6, "the urgent call")
    gate.backoff.held_until = 0
    for call in calls:
        call.result(PATIENCE_SECONDS)

    assert [call.prompt for call in modelserver.calls] == ["urgent", *["bulk"] * 5]


def test_the_wait_before_another_attempt_can_be_interrupted(modelserver):
    class Paused(Journal):
        looks = itertools.count()

        def while_waiting(self):
            if next(self.looks):
                raise Interrupted

    modelserver.script = lambda call: Fault.status(503, retry_after=299)

    with pytest.raises(Interrupted):
        meanwhile(ask, journal=Paused()).result(PATIENCE_SECONDS)


def test_tokens_are_reserved_from_an_estimate_and_settled_from_usage(modelserver):
    ledgers, journal, reserved = Ledgers(), Journal(), []

    def used():
        return ledgers.change("local", lambda ledger: ledger.used(time.time()))

    modelserver.script = lambda call: reserved.append(used()[1]) or FINE
    ask(journal=journal, limiter=Limiter(ledgers), tokens_per_minute={"local": 50_000})
    usage = journal.calls[0].usage

    assert used() == (1, usage.input_tokens + usage.output_tokens)
    assert reserved[0] > used()[1]


def test_a_request_larger_than_the_limit_fails_at_once(modelserver):
    with pytest.raises(CallFailed, match="Raise QUIZSITE_LOCAL_TOKENS_PER_MINUTE"):
        ask("word " * 2000, tokens_per_minute={"local": 1000})
    assert modelserver.calls == []


def test_limits_come_from_the_arguments_and_then_the_environment(monkeypatch):
    monkeypatch.setenv("QUIZSITE_OPENAI_REQUESTS_PER_MINUTE", "500")
    monkeypatch.setenv("QUIZSITE_OPENAI_TOKENS_PER_MINUTE", "9")
    config = AgentConfig(tokens_per_minute={"openai": 30_000})

    assert (config.rates_for("openai"), config.rates_for("google")) == (Rates(500, 30_000), Rates())


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("QUIZSITE_OPENAI_TOKENS_PER_MINUTE", "30k", "whole number"),
        ("QUIZSITE_GEMINI_TOKENS_PER_MINUTE", "5", "GOOGLE"),
        ("QUIZSITE_REQUESTS_PER_MINUTE", "5", "names no provider"),
    ],
)
def test_a_bad_limit_names_its_cause(monkeypatch, name, value, cause):
    monkeypatch.setenv(name, value)

    with pytest.raises(ConfigError, match=cause):
        AgentConfig()


def test_with_30_percent_errors_no_call_fails_where_five_attempts_would_not_do(modelserver):
    chance = random.Random(0)
    # Only the unluckiest of a whole act's calls, since the others prove nothing.
    streaks = [next(n for n in itertools.count() if chance.random() > 0.3) for _ in range(1500)]
    unlucky = [streak for streak in streaks if streak >= 5]
    faults = itertools.cycle([Fault.status(500), Fault.dropped(), Fault.status(529)])
    replies = (reply for n in unlucky for reply in [*itertools.islice(faults, n), FINE])
    modelserver.script = in_turn(FINE, *replies)

    assert unlucky
    assert {ask() for _ in range(len(unlucky) + 1)} == {"local:first"}
