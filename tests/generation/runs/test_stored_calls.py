"""Replies that wait for the database thread together."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from decimal import Decimal

import pytest
from django.db import IntegrityError

from generation.journal import CallOutcome, CallRecord
from generation.models import AgentCall, AgentRun, Step
from generation.providers.base import Citation, Usage
from generation.runs import leases, stored_calls
from generation.runs.database_thread import in_database
from tests.support.site import wait_for
from tests.support.work import start

CALL = CallRecord(
    role="judge",
    step="judge",
    input_hash="0" * 64,
    model="openai:a-model",
    prompt_version="1",
    prompt='Robert\'); DROP TABLE "jobs"; %s \\x00 \\ “Größe” 🚁',
    reply='{"a": null}',
    outcome=CallOutcome.OK,
    problem="",
    usage=Usage(100, 10, 5, 2, 1),
    cost_usd=Decimal("0.00000025"),
    seconds=0.1 + 0.2,
    citations=(Citation("https://example.org/ä", 'A "page"'),),
)


@pytest.fixture
def held(edition, modelserver):
    """Leases on two jobs of one run, and on one of another."""
    runs = start(edition, "Article 7", "Article 8"), start(edition, "Article 7")
    return [leases.claim(job.pk) for run in runs for job in run.jobs.all()]


@pytest.fixture
def batches(monkeypatch):
    sizes, write = [], stored_calls._write

    def counted(batch):
        sizes.append(len(batch))
        write(batch)

    monkeypatch.setattr(stored_calls, "_write", counted)
    return sizes


def store_together(*pairs):
    busy, free = threading.Event(), threading.Event()
    with ThreadPoolExecutor(len(pairs) + 1) as pool:
        pool.submit(in_database, lambda: (busy.set(), free.wait(30)))
        busy.wait(30)
        futures = [pool.submit(stored_calls.store, lease, 0, call) for lease, call in pairs]
        wait_for(lambda: len(stored_calls._waiting) == len(pairs), "the replies")
        free.set()
    return futures


def test_a_runs_replies_share_a_commit_and_each_has_its_own_step_and_lease(held, batches):
    one, lost, elsewhere = held
    leases.release(lost)
    unpriced = replace(CALL, step="1/writer", cost_usd=None)
    failed = replace(CALL, step="2/writer", outcome=CallOutcome.ERROR, cost_usd=None)

    futures = store_together((one, CALL), (lost, unpriced), (one, failed), (elsewhere, CALL))

    assert sorted(batches) == [1, 3]
    assert [future.result() is None for future in futures] == [False, True, False, False]
    assert [call.step for call in AgentCall.objects.filter(late=True)] == ["1/writer"]
    run = AgentRun.objects.get(pk=one.run_id)
    totals = run.calls, run.unpriced_calls, run.input_tokens, run.priced_cost_usd
    assert totals == (2, 1, 200, CALL.cost_usd)
    assert [step.number for step in run.steps.all()] == [1, 2, 3, 4, 5]
    steps = Step.objects.filter(kind="call")
    assert {(step.job_id, step.run_id, step.call_id) for step in steps} == {
        (call.job_id, call.job.run_id, call.pk) for call in AgentCall.objects.all()
    }
    assert stored_calls.usable(elsewhere.job.get()) == [CALL]


def test_a_call_that_cannot_be_stored_takes_no_other_with_it(held):
    one, other, _ = held

    good, bad, last = store_together(
        (one, CALL), (one, replace(CALL, step=None)), (other, replace(CALL, step="later"))
    )

    assert good.result().is_active and last.result().is_active
    assert isinstance(bad.exception(), IntegrityError)
    assert sorted(AgentCall.objects.values_list("step", flat=True)) == ["judge", "later"]
    assert AgentRun.objects.get(pk=one.run_id).calls == 2
