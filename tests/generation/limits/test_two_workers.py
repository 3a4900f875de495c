"""A limit across real worker processes. It has to outlast a minute, so it runs on demand."""

import os
import time

import pytest

from tests.modelserver import ModelServer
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


def test_two_workers_keep_to_one_limit(site, request):
    arrivals = []
    with ModelServer(latency=0.2) as server, PrivateRedis() as broker:
        server.script = lambda call: arrivals.append((time.time(), call.api_key))
        site.env |= server.environment("openai") | {
            "QUIZSITE_OPENAI_REQUESTS_PER_MINUTE": str(LIMIT),
            "CELERY_BROKER_URL": broker.url,
            "PYTHONPATH": str(request.config.rootpath),
        }
        site.run("ingest", SAMPLE)
        for key in ("first-worker", "second-worker"):
            site.env["OPENAI_API_KEY"] = key
            site.start("worker", "--concurrency", 2)
        site.run("shell", "-c", START)
        wait_for(lambda: len(arrivals) > CALLS, "more than a minute's calls")
        site.stop()

    minutes = [[key for at, key in arrivals if start <= at <= start + 60] for start, _ in arrivals]
    assert 0.8 * LIMIT <= max(map(len, minutes)) <= LIMIT
    assert any({"first-worker", "second-worker"} <= set(minute) for minute in minutes)
