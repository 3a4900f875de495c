"""SIGKILL at random moments. KILLS says how many, and KILL_SEED which moments."""

import os
import random
import time

import pytest

from generation.models import Job
from tests.faults.cluster import POSTGRESQL, Cluster
from tests.faults.undisturbed import Undisturbed, fresh_edition
from tests.support.site import wait_for

KILLS = int(os.environ.get("KILLS", "0"))
SEED = int(os.environ.get("KILL_SEED", "1"))
LATENCY = 0.3 if KILLS else 0.05
# Every article, or in the short form three.
ARTICLES = [] if KILLS else ["Article 3", "Article 4", "Article 5"]


@pytest.mark.skipif(not (KILLS or POSTGRESQL), reason="runs with TEST_DATABASE_URL, or KILLS=50")
def test_workers_are_killed_at_random_moments(worker_db, modelserver, tmp_path):
    dice, wanted = random.Random(SEED), KILLS or 1
    undisturbed = Undisturbed(modelserver, *ARTICLES, profile="rigorous")
    killed, runs, repeated, started = [], 0, 0, 0
    with Cluster(tmp_path, threads=3) as cluster:
        cluster.server.latency, calls = LATENCY, cluster.server.calls
        for _ in range(2):
            cluster.start_worker()
        while len(killed) < wanted:
            calls.clear()
            run = cluster.start_run(fresh_edition(), *ARTICLES, profile="rigorous", concurrency=6)
            while len(killed) < wanted and (victim := next_victim(cluster, dice)):
                cluster.kill(victim)
                killed.append(victim)
                if KILLS:
                    cluster.start_worker()
            cluster.finish(run)

            for call in (repeats := undisturbed.repeats(run, calls)):
                assert call.api_key in killed
                assert undisturbed.was_in_flight(call, calls)
            runs, repeated = runs + 1, repeated + len(repeats)
            started += run.steps.filter(kind="started").count() - run.jobs.count()
            print(f"Run {runs} is right: {len(killed)} kills so far, {repeated} calls repeated.")
        assert set(cluster.workers) == {*killed, *cluster.alive()}

    assert started, "no kill hit a job"
    print(
        f"\n{len(killed)} kills in {runs} runs, seed {SEED}: {started} jobs taken over; "
        f"{runs * len(undisturbed.questions)} questions, all as in the undisturbed run; "
        f"{repeated} calls in flight repeated, on {runs * len(undisturbed.requests)} needed."
    )


def next_victim(cluster, dice):
    """Waits for the moment to kill a worker, and names it. None if the run ends first."""
    calls, open_jobs = cluster.server.calls, Job.objects.filter(status__in=Job.OPEN)
    # Most are at work. The others may be starting, idle, sweeping or taking a job over.
    is_at_work = not KILLS or dice.random() < 0.8
    awaited = len(calls) + dice.randint(1, 15)
    wait_for(lambda: len(calls) >= awaited or not open_jobs.exists(), "the next calls")
    if not open_jobs.exists():
        return None
    victim = calls[-1].api_key
    time.sleep(dice.uniform(0, 2 * LATENCY))
    return victim if is_at_work and victim in cluster.alive() else dice.choice(cluster.alive())
