import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.utils import timezone

from quizsite.accounts import limits
from quizsite.accounts.models import RateWindow
from tests.support.api import Api, error_of, token_of
from tests.support.at_once import at_once


def statuses(api, times, path="/auth/me"):
    return [api.get(path).status_code for _ in range(times)]


def test_a_key_that_is_over_its_limit_is_told_when_to_come_back(cora, settings):
    settings.RATE_LIMIT = 2
    api = Api(cora)

    assert statuses(api, 2) == [200, 200]
    refusal = api.get("/questions")
    assert error_of(refusal) == (429, "rate_limited")
    assert 1 <= int(refusal["Retry-After"]) <= 60
    assert statuses(Api(cora), 1) == [200]

    RateWindow.objects.update(ends_at=timezone.now())
    assert statuses(api, 3) == [200, 200, 429]
    assert RateWindow.objects.count() == 1

    settings.RATE_LIMIT = 0
    assert statuses(api, 1) == [200]


def test_logging_in_again_gives_no_new_allowance(rita, settings):
    settings.RATE_LIMIT = 1

    assert statuses(Api(secret=token_of(rita)), 1) == [200]
    assert statuses(Api(secret=token_of(rita, scope="read")), 1) == [429]


def test_those_without_a_key_are_limited_by_address(cora, settings):
    settings.ANONYMOUS_RATE_LIMIT = 1

    assert statuses(Api(secret="qs_wrong"), 2) == [401, 429]
    assert statuses(Api(), 2, "/docs") == [200, 429]
    assert error_of(Api().post("/auth/register")) == (429, "rate_limited")
    assert statuses(Api(headers={"X-Forwarded-For": "192.0.2.7"}), 1, "/docs") == [429]
    assert statuses(Api(REMOTE_ADDR="192.0.2.7"), 1, "/docs") == [200]
    assert statuses(Api(cora), 2) == statuses(Api(), 2, "/healthz") == [200, 200]


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        (0, "192.0.2.1", "198.51.100.9", "192.0.2.1"),
        # Uvicorn has put the header's claim in the peer's place.
        (0, "198.51.100.9", "198.51.100.9", "unknown"),
        (1, "192.0.2.1", "203.0.113.5, 198.51.100.9:4711", "198.51.100.9"),
        (2, "192.0.2.1", "203.0.113.5, 198.51.100.9, 192.0.2.8", "198.51.100.9"),
        (1, "192.0.2.1", "", "192.0.2.1"),
        (1, "192.0.2.1", "x" * 500, "unknown"),
        (1, "192.0.2.1", "[2001:db8::1:2]:4711", "2001:db8::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_only_trusted_proxies_say_where_a_request_is_from(
    rf, settings, proxies, peer, forwarded, address
):
    settings.TRUSTED_PROXIES = proxies
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})

    assert limits.address_of(request) == address


def test_a_limit_holds_across_connections(transactional_db):
    def allowed():
        count = 0
        with pytest.raises(limits.LimitReached):
            while count < 100:
                limits.take("shared", 30)
                count += 1
        return count

    assert sum(at_once(*[allowed] * 4)) == 30


def test_reading_does_not_wait_for_sqlites_writer(consumer):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite has a single writer")
    api = Api(consumer)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert statuses(api, 1) == [200]

    assert not RateWindow.objects.exists()
    assert connection.connection.execute("PRAGMA busy_timeout").fetchone() == (30_000,)


def test_requests_behind_sqlites_writer_are_limited_and_then_stored(consumer, settings):
    if connection.vendor != "sqlite":
        pytest.skip("only SQLite has a single writer")
    settings.RATE_LIMIT = 3
    eager, calm = Api(consumer), Api(consumer)
    assert statuses(eager, 1) == [200]
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert statuses(eager, 3) == [200, 200, 429]
        assert statuses(calm, 2) == [200, 200]

    assert statuses(eager, 1) == [429]
    assert statuses(calm, 2) == [200, 429]
    assert RateWindow.objects.last().count == 3
