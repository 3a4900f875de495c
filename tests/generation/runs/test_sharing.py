"""How runs and reviewers' requests share the workers."""

import pytest
from django.utils import timezone

from generation.models import AgentRun, Job, Worker
from generation.runs import control, dispatch, express
from tests.support.work import start


def add_worker(name, threads, seen_at=None):
    Worker.objects.create(name=name, threads=threads, seen_at=seen_at or timezone.now())


def request(user, *, amendment=False):
    run = AgentRun.objects.create(
        kind=AgentRun.Kind.IMPROVE, config={}, concurrency=1, started_by=user
    )
    frozen = {"amendment": "72 became 48"} if amendment else {}
    return Job.objects.create(run=run, ordinal=1, kind=Job.Kind.IMPROVE, input=frozen)


def fill(taken):
    while len(taken) < express.REVIEWER_THREADS and (chosen := express.next_request(taken)):
        taken[chosen[0]] = chosen[1]
    return taken


def sent(run):
    dispatch.reserve(run.pk)
    return run.jobs.exclude(sent_at=None).count()


def test_a_default_run_grows_with_the_living_workers(edition, modelserver, settings):
    settings.CONCURRENCY = 2
    run = start(edition)
    assert sent(run) == 2

    add_worker("one", 2)
    add_worker("two", 3)
    add_worker("dead", 50, timezone.now().replace(year=2020, day=1))

    assert sent(run) == 5


@pytest.mark.once
@pytest.mark.parametrize("by_setting", [False, True])
def test_a_chosen_concurrency_stays_a_cap(edition, modelserver, settings, monkeypatch, by_setting):
    add_worker("large", 50)
    if by_setting:
        settings.CONCURRENCY = 2
        monkeypatch.setenv("QUIZSITE_CONCURRENCY", "2")

    assert sent(start(edition, concurrency=None if by_setting else 2)) == 2


def test_a_mass_of_updates_leaves_threads_for_single_requests(editor, reviewer):
    before = request(editor)
    mass = [request(editor, amendment=True).pk for _ in range(20)]
    taken = fill({})
    assert before.pk in taken
    assert len(taken) == express.REVIEWER_THREADS // 2

    del taken[before.pk]
    before.delete()
    assert set(fill(taken)) < set(mass)
    singles = [request(editor), request(reviewer), request(reviewer, amendment=True)]

    assert set(fill(taken)) - set(mass) == {job.pk for job in singles}


@pytest.mark.once
def test_a_request_needs_no_broker_but_a_paused_one_waits(reviewer):
    unsent, paused = request(reviewer), request(reviewer)
    control.pause(paused.run_id, "By hand.")

    assert list(fill({})) == [unsent.pk]
    assert Job.objects.get(pk=unsent.pk).sent_at
