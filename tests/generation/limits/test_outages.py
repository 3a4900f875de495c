"""A provider that answers nobody pauses a run; one that fails on some passages does not."""

import uuid

import pytest

from generation.calling import CallFailed
from generation.journal import JobOfRun, Journal
from generation.limits import limiter
from generation.providers.base import SetupError
from generation.runs import control, reports
from tests.generation.limits.support import FINE, ask
from tests.modelserver import Fault
from tests.support.replies import roles
from tests.support.work import generate, work

DOWN = Fault.status(503)


@pytest.fixture(autouse=True)
def _few_attempts(modelserver, monkeypatch):
    monkeypatch.setenv("QUIZSITE_MAX_RETRIES", "0")
    modelserver.script = lambda call: FINE if call.prompt == "good" else DOWN


def job(number, run="run"):
    return Journal(job=JobOfRun(run, number))


def endings(journals, **settings):
    ended = []
    for journal in journals:
        with pytest.raises((CallFailed, SetupError)) as failure:
            ask(journal=journal, **settings)
        ended.append("pause" if failure.type is SetupError else "fail")
    return ended


def test_the_third_job_without_a_reply_pauses_and_the_count_starts_again():
    assert endings(map(job, [1, 1, 2, 2, 3])) == [*["fail"] * 4, "pause"]
    assert endings(map(job, [3, 4, 5])) == ["fail", "fail", "pause"]


def test_a_model_that_answers_a_trivial_call_is_not_down(modelserver):
    modelserver.script = lambda call: FINE if '"ok"' in call.prompt else DOWN

    assert endings(map(job, range(6))) == ["fail"] * 6
    assert sum('"ok"' in call.prompt for call in modelserver.calls) == 2


def test_a_reply_to_anybody_starts_the_count_again():
    before = endings(map(job, [1, 2]))
    ask("good")

    assert before + endings(map(job, [3, 4])) == ["fail"] * 4


@pytest.mark.parametrize(
    "journal",
    [lambda n: Journal(), lambda n: job(n, run=uuid.uuid4())],
    ids=["no run", "other runs"],
)
def test_some_failures_are_not_held_against_a_run(journal):
    assert endings(map(journal, range(3))) == ["fail"] * 3


@pytest.mark.parametrize("status", [400, 429])
def test_a_provider_that_says_no_is_not_down(modelserver, status):
    modelserver.script = lambda call: Fault.status(status)

    assert endings(map(job, range(3))) == ["fail"] * 3


def test_jobs_that_were_under_way_are_handed_back_too():
    outages, models = limiter.in_memory.outages, frozenset()

    assert [outages.should_pause(job(n).job, 0, models) for n in range(4)] == [
        False,
        False,
        True,
        True,
    ]


def test_it_takes_a_fallback_that_is_down_too(modelserver):
    modelserver.script = lambda call: DOWN if call.model == "first" else FINE
    second = {"fallback_model": "local:second"}
    assert {ask(journal=job(n), **second) for n in range(3)} == {"local:second"}
    modelserver.script = lambda call: DOWN

    assert endings(map(job, [3, 4]), **second) == ["fail"] * 2
    with pytest.raises(SetupError, match=r"local:first seems to be down.*local:second failed too"):
        ask(journal=job(5), **second)


@pytest.mark.once
def test_a_run_pauses_and_goes_on_from_its_stored_calls(edition, modelserver):
    modelserver.script = lambda call: None if len(modelserver.calls) < 2 else DOWN
    run = generate(
        edition, *(f"Article {n}" for n in range(4, 9)), brief={"focuses": ["practical"]}
    )

    assert run.status == "paused"
    assert "openai:gpt-6.2-sol seems to be down" in run.message
    assert "HTTP 503" in run.message
    assert reports.progress(run).failed == 2

    modelserver.script = None
    modelserver.calls.clear()
    control.resume(run.pk)
    work()
    run.refresh_from_db()
    assert (run.status, roles(modelserver).count("practical")) == ("completed", 4)
