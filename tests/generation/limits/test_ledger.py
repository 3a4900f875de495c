"""The arithmetic of limits and of backing off, on a clock that the tests turn."""

import random

import pytest

from generation.limits.backoff import Backoff
from generation.limits.ledger import Ledger, Reservation
from generation.limits.rates import Rates


def granted(ledger, rates, tokens, now, **options):
    while isinstance(answer := ledger.reserve(rates, tokens, now, **options), float):
        now += answer + 1e-6
    return answer, now


@pytest.mark.parametrize("rates", [Rates(2), Rates(45), Rates(0, 30_000), Rates(20, 50_000)])
def test_no_sliding_minute_is_over_the_limit_and_little_of_it_is_wasted(rates):
    chance, ledger, now, arrivals = random.Random(1), Ledger(), 1000.0, []
    for _ in range(300):
        reservation, now = granted(ledger, rates, 3000, now, is_urgent=chance.random() < 0.2)
        used = chance.randint(500, 3000)
        ledger.settle(rates, reservation, used)
        arrivals.append((now + chance.uniform(0, 2), used))

    for start, _ in arrivals:
        minute = [used for at, used in arrivals if start <= at <= start + 60]
        assert len(minute) <= (rates.requests or 300)
        assert sum(minute) <= (rates.tokens or 10**9)
    assert sum(rates.share_of(used) for _, used in arrivals) / ((now - 1000) / 60) > 0.85


def test_a_call_that_used_more_than_its_estimate_holds_up_the_next():
    ledger, rates = Ledger(), Rates(tokens=10_000)
    ledger.settle(rates, ledger.reserve(rates, 100, 0.0), 9950)

    assert granted(ledger, rates, 100, 1.0, is_urgent=True)[1] > 60


def test_an_estimate_above_the_whole_limit_goes_alone():
    ledger, rates = Ledger(), Rates(tokens=1000)
    ledger.reserve(rates, 10, 0.0)
    reservation, at = granted(ledger, rates, 5000, 0.0)

    assert (reservation.tokens, round(at)) == (1000, 62)


def test_an_urgent_call_finds_room_while_a_run_takes_all_it_can():
    ledger, rates, now = Ledger(), Rates(60), 0.0
    for _ in range(200):
        _, now = granted(ledger, rates, 0, now)
        copy = Ledger(**vars(ledger) | {"spent": dict(ledger.spent)})
        assert granted(copy, rates, 0, now, is_urgent=True)[1] - now < 10


def test_the_next_place_is_kept_for_an_urgent_call_of_another_worker():
    ledger, rates = Ledger(), Rates(1)
    ledger.reserve(rates, 0, 0.0)
    ledger.reserve(rates, 0, 61.5, is_urgent=True)

    assert isinstance(ledger.reserve(rates, 0, 62.1), float)
    assert isinstance(ledger.reserve(rates, 0, 62.2, is_urgent=True), Reservation)


def test_a_burst_of_429s_halves_once_and_replies_restore():
    backoff = Backoff()
    for in_flight in range(32, 0, -1):
        backoff.refused(0, in_flight, 1, 100.0)

    assert (backoff.at_once, backoff.held_until) == (16, 0)
    assert (backoff.admits(15, 1, 100.0), backoff.admits(16, 1, 100.0)) == (True, False)
    for _ in range(40):
        backoff.answered(1, 101.0)
    assert 16 < backoff.at_once < 32
    for _ in range(60):
        backoff.answered(1, 102.0)
    assert backoff.at_once is None


def test_another_worker_backs_off_once_for_what_one_has_met():
    ledger, one, other = Ledger(), Backoff(), Backoff()
    one.refused(0, 8, 1, 100.0)
    one.hold(130.0)
    one.tell(ledger)
    for now in (101.0, 102.0):
        other.learn(ledger, 20, now)

    assert other.at_once == 10
    assert (other.admits(0, 1, 129.0), other.admits(0, 1, 130.0)) == (False, True)
