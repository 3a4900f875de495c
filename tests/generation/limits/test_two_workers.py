"""Limits across real worker processes. One has to outlast a minute, so they run on demand."""

import os
import threading
import time

import pytest

from tests.modelserver import Fault, ModelServer
from tests.support.laws import SAMPLE
from tests.support.private_redis import PrivateRedis
from tests.support.site import wait_for

pytestmark = pytest.mark.skipif(
    not os.environ.get("TEST_REAL_MINUTES"), reason="takes two minutes; set TEST_REAL_MINUTES=1"
)

LIMIT, CALLS = 30, 50
START = """
from regulations.models import Edition
from tests.support.work import start
start(Edition.objects.get(), profile="rigorous", concurrency=8)
"""
STATUS = """
import time
from generation.models import AgentRun
while AgentRun.objects.get().is_active:
    time.sleep(0.2)
print(AgentRun.objects.get().status)
"""
KEYS = {"first-worker", "second-worker"}


@pytest.fixture
def server(site, request):
    with ModelServer() as server, PrivateRedis() as broker:
        site.env |= server.environment("openai")
        site.env |= {"CELERY_BROKER_URL": broker.url, "PYTHONPATH": str(request.config.rootpath)}
        yield server
        site.stop()


def run_on_two_workers(site):
    site.run("ingest", SAMPLE)
    for key in KEYS:
        site.env["OPENAI_API_KEY"] = key
        site.start("worker", "--concurrency", 3)
    site.run("shell", "-c", START)


def test_two_workers_keep_to_one_limit(site, server):
    arrivals = []
    server.script = lambda call: arrivals.append((time.time(), call.api_key))
    site.env["QUIZSITE_OPENAI_REQUESTS_PER_MINUTE"] = str(LIMIT)
    run_on_two_workers(site)
    wait_for(lambda: len(arrivals) > CALLS, "more than a minute's calls")
    site.stop()

    minutes = [[key for at, key in arrivals if start <= at <= start + 60] for start, _ in arrivals]
    assert 0.8 * LIMIT <= max(map(len, minutes)) <= LIMIT
    assert any(set(minute) >= KEYS for minute in minutes)


def test_two_workers_finish_at_a_provider_that_takes_two_calls_at_once(site, server):
    places, answered = threading.Semaphore(2), []

    def two_at_once(call):
        if not places.acquire(blocking=False):
            return Fault.status(429)
        time.sleep(0.3)
        places.release()
        return answered.append(call.api_key)

    server.script = two_at_once
    site.env["QUIZSITE_RETRY_DELAY"] = "1"
    run_on_two_workers(site)
    status = site.run("shell", "-v0", "-c", STATUS).stdout.strip()

    assert status == "completed"
    assert set(answered) >= KEYS
    assert len(answered) < len(server.calls) < 2 * len(answered)
