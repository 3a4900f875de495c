"""The rules by which stranded work is taken up. tests/faults has the same with real processes."""

import threading
import uuid
from datetime import timedelta

import pytest
from django.db import DataError, OperationalError, connection, transaction
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from generation.models import AgentCall, Job, Worker
from generation.models.runs import SHARED_QUEUE
from generation.runs import database_thread, execution, finishing, housekeeping, leases, sweeper
from generation.runs.database_thread import in_database, in_database_patiently
from generation.runs.solitude import Solitude
from regulations import log_context
from tests.support.site import wait_for
from tests.support.work import generate, start

LONG_AGO = timezone.now() - timedelta(days=1)


def sweep(**options):
    for run_id in sweeper.sweep(SHARED_QUEUE, **options):
        execution.send_next(run_id)


def let_leases_run_out():
    Job.objects.filter(status="running").update(lease_ends=LONG_AGO)
    sweep()


def die_with(job):
    leases.claim(job.pk, alone=True)
    let_leases_run_out()
    let_leases_run_out()
    job.refresh_from_db()


@pytest.fixture
def job(edition, modelserver):
    return start(edition, "Article 8").jobs.get()


def test_a_sweeper_that_is_back_first_after_an_outage_takes_no_living_workers_job(job):
    lease = leases.claim(job.pk)
    for _outage in range(2):
        let_leases_run_out()
        sweep()
        leases.renew([lease])
    assert lease.job.exists()

    let_leases_run_out()
    let_leases_run_out()
    assert not lease.job.exists()


def test_a_job_is_blamed_only_for_deaths_in_a_row_with_no_new_reply(job):
    for _ in range(2):
        die_with(job)
    with pytest.raises(leases.Suspect):
        leases.claim(job.pk)
    AgentCall.objects.create(job=job, outcome="error", seconds=1)
    die_with(job)
    assert (job.status, job.takeovers) == ("queued", 3)

    AgentCall.objects.create(job=job, outcome="ok", seconds=1)
    for _ in range(1 + sweeper.MAX_TAKEOVERS):
        die_with(job)
        assert job.status == "queued"
    die_with(job)
    assert (job.status, job.run.status) == ("failed", "failed")


def test_a_claim_whose_answer_was_lost_is_asked_again(job):
    token = uuid.uuid4()
    assert leases.claim(job.pk, token) == leases.claim(job.pk, token) is not None
    assert (leases.claim(job.pk), job.steps.count()) == (None, 1)


def test_a_backlog_is_resent_ever_more_rarely_unless_a_worker_is_idle(job):
    def is_resent_after_a_lease(**options):
        Job.objects.update(sent_at=F("sent_at") - leases.duration())
        before = Job.objects.get().sent_at
        sweep(**options)
        return Job.objects.get().sent_at != before

    assert [n for n in range(1, 17) if is_resent_after_a_lease()] == [1, 3, 7, 15]
    assert is_resent_after_a_lease(by_idle_worker=True)


def test_all_leases_are_renewed_by_one_statement_and_a_lost_one_is_not(edition, modelserver):
    run = start(edition, "Article 6", "Article 7", "Article 8")
    held = [leases.claim(job.pk) for job in run.jobs.all()]
    held[0].job.update(lease_token=uuid.uuid4())
    Job.objects.update(lease_ends=LONG_AGO)
    with CaptureQueriesContext(connection) as queries:
        leases.renew(held)

    assert sum("generation_job" in query["sql"] for query in queries) == 1
    assert [job.lease_ends > timezone.now() for job in run.jobs.all()] == [False, True, True]


def test_on_postgresql_no_hosts_clock_ends_a_lease_and_no_lock_holds_up_renewal(job, monkeypatch):
    if connection.vendor != "postgresql":
        pytest.skip("runs with TEST_DATABASE_URL")
    lease = leases.claim(job.pk)
    with monkeypatch.context() as fast_clock:
        fast_clock.setattr(timezone, "now", lambda: LONG_AGO + timedelta(days=2))
        sweep()
    assert not lease.job.get().in_grace

    with transaction.atomic():
        lease.job.select_for_update().get()
        in_database(leases.renew, [lease])


def test_a_query_that_is_at_fault_fails_the_job_at_once(edition, modelserver, monkeypatch):
    def refuse(*_):
        raise DataError

    monkeypatch.setattr(finishing, "complete", refuse)

    assert "Unexpected DataError" in generate(edition, "Article 8").jobs.get().errors[0]


def test_patience_leaves_the_database_thread_free_and_has_an_end(worker_db, monkeypatch):
    tried, is_back = threading.Event(), threading.Event()

    def query():
        tried.set()
        if not is_back.is_set():
            raise OperationalError
        return log_context.current()["job"]

    threading.Thread(target=lambda: tried.wait() and in_database(is_back.set)).start()
    with log_context.about(job=7):
        assert in_database_patiently(query) == 7

    is_back.clear()
    monkeypatch.setattr(database_thread, "PATIENCE_SECONDS", 0.1)
    with pytest.raises(OperationalError):
        in_database_patiently(query)


def test_a_worker_that_signs_off_is_gone_at_once(worker_db, monkeypatch):
    monkeypatch.setattr(housekeeping, "stopping", threading.Event())
    housekeeping._keep_leases("one", 4, SHARED_QUEUE)
    assert housekeeping.living_workers().get().threads == 4

    housekeeping.sign_off("one")
    housekeeping._keep_leases("one", 4, SHARED_QUEUE)
    assert not Worker.objects.exists()


def test_suspects_run_alone_and_other_work_gets_a_turn_between_them():
    worker, order = Solitude(), []

    def queue_up(way, name, is_waiting):
        def work():
            with way():
                order.append(name)

        thread = threading.Thread(target=work)
        thread.start()
        wait_for(is_waiting, f"{name} to wait")
        return thread

    with worker.in_company():
        threads = [
            queue_up(worker.alone, "suspect", lambda: worker._is_reserved),
            queue_up(worker.alone, "second suspect", lambda: True),
            queue_up(worker.in_company, "other", lambda: worker._waiting),
        ]
        order.append("under way")
    for thread in threads:
        thread.join()

    assert order == ["under way", "suspect", "other", "second suspect"]
    assert worker.is_idle
