"""Each fault in turn, against the same two workers. None of them may cost a worker its life."""

import os
import random
import signal
import threading
import time
from collections import Counter
from functools import cache

import pytest
from django.db import connection, transaction

from generation.models import AgentCall, Job, Step
from generation.runs import control
from regulations import database_clock
from tests.faults.cluster import LEASE_SECONDS, POSTGRESQL, Cluster, HeldCalls
from tests.faults.undisturbed import Undisturbed, fresh_edition, requests
from tests.modelserver import Fault
from tests.support.site import wait_for

pytestmark = pytest.mark.skipif(
    not (POSTGRESQL or os.environ.get("EMBEDDED_FAULTS")),
    reason="runs with TEST_DATABASE_URL, or with EMBEDDED_FAULTS=1",
)
on_servers = pytest.mark.skipif(not POSTGRESQL, reason="needs PostgreSQL and Redis")

# Two workers of two threads take four jobs, and the messages of the other two wait in the broker.
ARTICLES = [f"Article {number}" for number in range(3, 9)]
THREADS, AT_ONCE = 2, 4
_undisturbed = cache(Undisturbed)


@pytest.fixture(scope="module")
def _idle_cluster(django_db_setup, tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("faults"), THREADS) as cluster:
        yield cluster


class Trial:
    def __init__(self, cluster, undisturbed):
        self.cluster, self.undisturbed = cluster, undisturbed
        self.held = HeldCalls("judge")

    def start(self, script=None):
        edition = fresh_edition()
        self.cluster.server.calls.clear()
        self.cluster.server.script = script
        self.run = self.cluster.start_run(edition, *ARTICLES, concurrency=len(ARTICLES))
        while len(self.cluster.alive()) < 2:
            self.cluster.start_worker()

    def start_and_hold(self):
        """Returns with a call in flight on every thread of both workers."""
        self.start(self.held)
        self.held.wait_for(AT_ONCE)
        wait_for(lambda: self.cluster.messages_waiting() >= 2, "messages in the broker")

    def repeats(self, **options):
        self.held.release()
        self.cluster.finish(self.run)
        assert len(self.cluster.alive()) == 2
        return self.undisturbed.repeats(self.run, self.cluster.server.calls, **options)

    def starts_beyond_one_for_each_job(self):
        return Step.objects.filter(kind="started").count() - len(ARTICLES)


@pytest.fixture
def trial(worker_db, modelserver, _idle_cluster):
    # The first trial makes the undisturbed run, before it starts any worker.
    trial = Trial(_idle_cluster, _undisturbed(modelserver, *ARTICLES))
    yield trial
    trial.held.release()


def test_every_message_is_delivered_again_while_its_job_waits_runs_and_is_done(trial):
    trial.start_and_hold()
    job_ids = list(Job.objects.values_list("pk", flat=True))
    trial.cluster.send(job_ids * 3)
    # One worker gets through them while the other still runs its jobs.
    trial.held.release(trial.cluster.alive()[0])
    wait_for(lambda: not trial.cluster.messages_waiting(), "the repeats to be taken")
    assert trial.repeats() == []

    trial.cluster.send(job_ids)
    wait_for(lambda: not trial.cluster.messages_waiting(), "the late repeats to be taken")
    assert (trial.repeats(), trial.starts_beyond_one_for_each_job()) == ([], 0)


def test_the_broker_is_emptied(trial):
    trial.start_and_hold()
    trial.cluster.empty_the_broker()

    assert (trial.repeats(), trial.starts_beyond_one_for_each_job()) == ([], 0)


@on_servers
def test_the_broker_is_restarted(trial):
    trial.start_and_hold()
    trial.cluster.redis.stop()
    try:
        trial.held.release()
        wait_for(lambda: Job.objects.filter(status="done").count() >= AT_ONCE, "the jobs in hand")
    finally:
        trial.cluster.redis.start()

    assert (trial.repeats(), trial.starts_beyond_one_for_each_job()) == ([], 0)
    # Every thread takes work again.
    trial.held = HeldCalls("judge")
    trial.cluster.server.script = trial.held
    again = trial.cluster.start_run(trial.run.edition, *ARTICLES[:AT_ONCE], concurrency=AT_ONCE)
    trial.held.wait_for(AT_ONCE)
    trial.held.release()
    trial.cluster.finish(again)


def test_a_worker_freezes_and_wakes_after_its_lease(trial):
    """On PostgreSQL it freezes holding the run's lock, for which the other worker then waits."""
    trial.start_and_hold()
    name = trial.cluster.alive()[0]
    frozen, in_flight = trial.cluster.workers[name], trial.held.of(name)
    try:
        # On SQLite this is the write lock, so the worker does not have it.
        with transaction.atomic():
            control.lock(trial.run.pk)
            if POSTGRESQL:
                trial.held.release(name)
                wait_for(lambda: is_waiting_for_a_lock(name), "the worker to want the lock")
            frozen.freeze()
        trial.held.release()
        trial.cluster.finish(trial.run)
    finally:
        frozen.send_signal(signal.SIGCONT)
    wait_for(lambda: AgentCall.objects.filter(late=True).count() >= THREADS, "its late replies")
    wait_for(lambda: jobs_under_way(frozen) == 0, "it to drop its jobs")

    assert requests(trial.repeats(late=THREADS)) == requests(in_flight)
    assert trial.starts_beyond_one_for_each_job() == len(in_flight) == THREADS


def is_waiting_for_a_lock(worker):
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_stat_clear_snapshot()")
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND application_name = %s AND wait_event_type = 'Lock'",
            [worker],
        )
        return cursor.fetchone()


def jobs_under_way(worker):
    log = worker.output()
    assert "The job has started" in log
    return log.count("The job has started") - log.count("The job has ended")


@on_servers
def test_connections_drop_just_before_and_just_after_a_commit(trial):
    proxy = trial.cluster.proxy
    claim, call, completion = b"'started'", b'INTO "generation_agentcall"', b"'finished'"
    proxy.commits_to_lose += [claim, call, completion]
    proxy.answers_to_lose += [claim, call, completion]
    trial.start()

    assert (trial.repeats(), trial.starts_beyond_one_for_each_job()) == ([], 0)
    assert proxy.commits_to_lose == proxy.answers_to_lose == []


@on_servers
def test_the_database_is_away_for_longer_than_a_lease(trial):
    trial.start_and_hold()
    with trial.cluster.proxy.away():
        # One worker gets replies that it cannot store, and the other's calls outlast the outage.
        trial.held.release(trial.cluster.alive()[0])
        time.sleep(LEASE_SECONDS)
        current = Job.objects.filter(lease_ends__gt=database_clock.now())
        assert not current.exists()
    wait_for(lambda: Job.objects.filter(status="done").count() >= THREADS, "the waiting replies")

    assert (trial.repeats(), trial.starts_beyond_one_for_each_job()) == ([], 0)


def test_three_calls_in_ten_fail(trial):
    faults = [*map(Fault.status, (500, 502, 503, 529)), Fault.status(429, 0), Fault.dropped()]
    tries, failed, lock = Counter(), [], threading.Lock()

    def unreliable(call):
        with lock:
            tries[call.prompt] += 1
            # Whatever order the calls come in.
            dice = random.Random(f"{tries[call.prompt]} {call.prompt}")
            if dice.random() < 0.3:
                failed.append(call)
                return dice.choice(faults)
        return None

    trial.start(unreliable)

    assert requests(trial.repeats()) == requests(failed)
    assert len(failed) == AgentCall.objects.filter(outcome="error").count() > 5
