"""Times the AI Act on one worker and then on two: python -m tests.benchmarks.scaling

On PostgreSQL (TEST_DATABASE_URL, or the local one) and a Redis of its own. Neither run names a
concurrency, as an operator's would not. It exits with 1 if the target is missed.
"""

import argparse
import math
import os
import sys
import tempfile
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from tests.benchmarks.copies import ingest_a_copy
from tests.modelserver import ModelServer
from tests.support import needs
from tests.support.private_redis import PrivateRedis
from tests.support.site import Site, production_services, wait_for

TARGET = 1.8
# Of a passage in the `fast` profile: two writers, two validators, and the judge.
CALLS, CALLS_IN_A_ROW = 5, 3


def add_worker(site, threads):
    worker = site.start("worker", "--concurrency", threads)
    wait_for(lambda: "ready" in worker.output() or worker.poll() is not None, "the worker")
    assert worker.poll() is None, worker.output()


def time_a_run(site):
    slug = ingest_a_copy(site, needs.shared_regulation(needs.AI_ACT))
    wish = ["--model", "openai:gpt-6.2-sol", "--profile", "fast", "--json"]
    run = site.json("generate", slug, *wish)["run"]
    assert run["calls"] == CALLS * run["jobs_total"], run
    start, end = (datetime.fromisoformat(run[name]) for name in ("created_at", "finished_at"))
    return run["jobs_total"], (end - start).total_seconds()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--broker", help="in place of Redis, such as a RabbitMQ vhost of its own")
    parser.add_argument("--threads", type=int, default=16, help="of each worker")
    parser.add_argument("--latency", type=float, default=3.0, help="seconds for each call")
    options = parser.parse_args()
    os.environ.setdefault("TEST_DATABASE_URL", "postgresql://postgres@127.0.0.1:5432/postgres")
    os.environ.pop("TEST_BROKER_URL", None)
    paces = []
    with ExitStack() as stack:
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        models = stack.enter_context(ModelServer(options.latency, keep_calls=False))
        # None of a developer's keys or settings.
        site.env = {name: site.env[name] for name in ("PATH", "QUIZSITE_HOME")}
        site.env |= models.environment("openai") | {"QUIZSITE_EMBEDDINGS": "false"}
        site.env["CELERY_BROKER_URL"] = options.broker or stack.enter_context(PrivateRedis()).url
        stack.enter_context(production_services(site))
        for workers in (1, 2):
            add_worker(site, options.threads)
            jobs, seconds = time_a_run(site)
            rounds = math.ceil(jobs / (workers * options.threads))
            ideal = rounds * CALLS_IN_A_ROW * options.latency
            paces.append(60 * jobs / seconds)
            print(
                f"{workers} x {options.threads} threads: {jobs} passages in {seconds:.1f} s, "
                f"{paces[-1]:.1f} a minute, {seconds / ideal:.2f} times the ideal",
                flush=True,
            )
    ratio = paces[1] / paces[0]
    missed = "" if ratio >= TARGET else f"   MISSED: the target is {TARGET}"
    print(f"Two workers give {ratio:.2f} times the throughput of one{missed}")
    return int(ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main())
