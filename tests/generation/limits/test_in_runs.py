"""Limits, budgets and the journal, as a worker's jobs meet them."""

import time
from dataclasses import replace
from decimal import Decimal

import pytest
from django.db import OperationalError, connection, connections
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from generation.limits import gate
from generation.limits.backoff import Backoff
from generation.limits.ledger import Reservation
from generation.limits.rates import Rates
from generation.models import AgentCall, AgentRun, Job, ProviderLedger, Step
from generation.providers import registry
from generation.providers.base import Usage
from generation.runs import control, execution, stored_calls, stored_journal, stored_limiter
from generation.runs.budget import Budget
from generation.runs.database_thread import in_database
from generation.runs.reworking import start_improvement
from generation.runs.solitude import this_worker
from review import health
from tests.generation.limits.support import meanwhile
from tests.modelserver import Fault
from tests.support.replies import by_role
from tests.support.site import PATIENCE_SECONDS, wait_for
from tests.support.work import generate, start

THREE = ["Article 5", "Article 6", "Article 7"]


def change(edit):
    return stored_limiter.StoredLedgers().change("openai", edit)


def use_up_the_minute(monkeypatch):
    monkeypatch.setenv("QUIZSITE_OPENAI_REQUESTS_PER_MINUTE", "1000")
    change(lambda ledger: ledger.spent.update({str(int(time.time()) + 3600): [1000, 0]}))


def set_waiting(jobs, calls):
    running = [meanwhile(execution.execute, job.pk) for job in jobs]
    wait_for(lambda: stored_limiter.shared.gates["openai"].waiting == calls, "calls to wait")
    return running


def finish(running):
    for job in running:
        job.result(PATIENCE_SECONDS)


def test_connections_that_reserve_side_by_side_share_one_limit(worker_db):
    def reserve(ledger):
        return ledger.reserve(Rates(10), 0, 100.0, is_urgent=True)

    def worker():
        try:
            return [stored_limiter._change("openai", reserve) for _ in range(8)]
        finally:
            connections.close_all()

    workers = [meanwhile(worker) for _ in range(3)]
    answers = [answer for each in workers for answer in each.result(PATIENCE_SECONDS)]

    assert sum(isinstance(answer, Reservation) for answer in answers) == 10


@pytest.mark.once
def test_with_no_limit_a_call_costs_the_ledger_nothing(edition, modelserver, monkeypatch):
    monkeypatch.setattr(gate, "SHARE_SECONDS", 3600)
    queries = in_database(lambda: CaptureQueriesContext(connections["default"]).__enter__())
    generate(edition, *THREE)
    in_database(queries.__exit__, None, None, None)

    # The one look a second for other workers' 429s.
    assert sum("providerledger" in query["sql"] for query in queries) == 1
    assert not ProviderLedger.objects.exists()


@pytest.mark.once
@pytest.mark.parametrize("ending", ["pause", "cancel", "shutdown"])
def test_waiting_ends_when_the_job_must_stop(edition, modelserver, monkeypatch, ending):
    use_up_the_minute(monkeypatch)
    run = start(edition, "Article 8")
    running = set_waiting(run.jobs.all(), 2)
    try:
        if ending == "shutdown":
            stored_journal.stopping.set()
        else:
            getattr(control, ending)(run.pk, "")
        finish(running)
    finally:
        stored_journal.stopping.clear()

    assert Job.objects.get().status == ("cancelled" if ending == "cancel" else "queued")
    assert modelserver.calls == []


@pytest.mark.once
def test_an_improvement_goes_ahead_of_a_waiting_run(question, editor, modelserver, monkeypatch):
    chunk = question.job.chunk
    use_up_the_minute(monkeypatch)
    run = start(chunk.edition, *THREE)
    running = set_waiting(run.jobs.all(), 6)
    running += set_waiting([start_improvement(question, chunk, [], "Name the harbour.", editor)], 7)
    # Room for one call.
    change(lambda ledger: ledger.spent.update({ends: [999, 0] for ends in ledger.spent}))
    wait_for(lambda: modelserver.calls, "a call")
    for each in AgentRun.objects.all():
        control.cancel(each.pk)
    finish(running)

    assert "Name the harbour." in modelserver.calls[0].prompt


def test_calls_that_waited_are_not_made_once_the_budget_is_spent(edition, modelserver):
    queue = stored_limiter.shared.gates["openai"]
    queue.backoff = Backoff(allowed=1, held_until=float("inf"), cut_at=time.time())
    run = start(edition, *THREE, budget=Budget(tokens=1))
    running = set_waiting(run.jobs.all(), 6)
    queue.backoff.held_until = 0
    finish(running)
    run.refresh_from_db()

    assert (run.status, run.calls, len(modelserver.calls)) == ("paused", 1, 1)


@pytest.mark.once
def test_a_worker_that_lacks_a_price_pauses_a_run_with_a_budget(edition, modelserver, monkeypatch):
    monkeypatch.setenv("QUIZSITE_PRICES", "local:m=1/1")
    run = start(edition, "Article 8", model="local:m", budget=Budget(Decimal(1)))
    monkeypatch.delenv("QUIZSITE_PRICES")
    execution.execute(run.jobs.get().pk)
    run.refresh_from_db()

    assert (run.status, modelserver.calls) == ("paused", [])
    assert "no known price" in run.message


@pytest.mark.once
def test_a_retry_cannot_move_a_budget_to_an_unpriced_model(
    edition, modelserver, monkeypatch, admin_client
):
    modelserver.script = by_role(judge=Fault.status(400))
    run = generate(edition, "Article 8", budget=Budget(Decimal(1)))
    monkeypatch.setenv("QUIZSITE_MODEL", "local:m")

    def press(action, **fields):
        address, accept = reverse("review:control_run", args=[run.uid]), "application/json"
        reply = admin_client.post(address, {"action": action, **fields}, HTTP_ACCEPT=accept)
        return reply.json()["problem"]

    assert "no known price" in press("retry")
    assert press("resume", token_budget="90000") == ""
    run.refresh_from_db()
    assert (run.budget_usd, run.budget_tokens) == (None, 90_000)


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_reply_is_stored_once_if_the_connection_drops(
    edition, modelserver, monkeypatch, is_committed
):
    wrapper = in_database(lambda: connections[connection.alias])
    commit, store, dropped = wrapper.commit, stored_calls._write, []

    def drop():
        wrapper.commit = commit
        if is_committed:
            commit()
        raise OperationalError("server closed the connection unexpectedly")

    def store_and_drop(batch):
        store(batch)
        if untried := [entry for entry in batch if entry not in dropped]:
            dropped.extend(untried)
            wrapper.commit = drop

    monkeypatch.setattr(stored_calls, "_write", store_and_drop)
    run = generate(edition, "Article 8")

    assert (run.status, len(dropped), len(modelserver.calls)) == ("completed", 5, 5)
    assert run.calls == AgentCall.objects.count() == Step.objects.filter(kind="call").count() == 5
    assert run.cost_usd == sum(call.cost_usd for call in AgentCall.objects.all())


@pytest.mark.once
def test_health_shows_the_limits_and_the_back_off(
    worker_db, admin_client, modelserver, monkeypatch
):
    use_up_the_minute(monkeypatch)
    queue = stored_limiter.shared.gates["openai"]
    turns = [queue.enter(gate.Wish()) for _ in range(6)]
    queue.refused(turns[0], 0, 0)
    page = admin_client.get(reverse("review:health")).text
    check = health.of_provider(health.models_and_providers()[1][0])

    for words in ("1,000 of 1,000 requests a minute", "off after a 429: 3 calls at once"):
        assert words in page
        assert words in check.message


@pytest.mark.once
def test_a_token_budget_holds_on_a_server_that_reports_no_usage(edition, modelserver, monkeypatch):
    complete = registry.complete
    monkeypatch.setattr(registry, "complete", lambda *ask: replace(complete(*ask), usage=Usage()))
    run = generate(edition, "Article 8", model="local:m", budget=Budget(tokens=1000))

    assert (run.status, run.message) == ("paused", "The budget of 1,000 tokens is spent.")
    assert run.calls <= 2


@pytest.mark.once
def test_an_urgent_job_does_not_wait_for_a_suspect(edition, modelserver):
    job = start(edition, "Article 8").jobs.get()
    with this_worker.alone():
        execution.execute(job.pk, is_urgent=True)

    assert job.questions.count() == 2
