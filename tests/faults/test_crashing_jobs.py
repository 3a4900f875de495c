"""One job always raises, and another always kills its worker. Only those two may fail."""

import json
import threading
from collections import Counter

import pytest

from generation.models import Job
from generation.runs import reports, sweeper
from tests.faults.cluster import Cluster
from tests.faults.undisturbed import Undisturbed, fresh_edition, questions, requests
from tests.modelserver import answers
from tests.support.site import PATIENCE_SECONDS, wait_for

ARTICLES = [f"Article {number}" for number in range(3, 7)]
INNOCENT, RAISING, KILLING = {0, 1}, 2, 3
WRITERS = 2


@pytest.mark.once
def test_only_the_jobs_that_always_crash_fail(worker_db, modelserver, tmp_path):
    undisturbed = Undisturbed(modelserver, *ARTICLES)
    with Cluster(tmp_path, threads=4) as cluster:
        run = cluster.start_run(fresh_edition(), *ARTICLES, concurrency=4)
        raising = run.jobs.get(ordinal=RAISING)
        raising.input["orders"][0]["no such field"] = True
        raising.save()
        deaths = []
        lost = cluster.server.script = LostCalls(deaths)

        def is_deadly_or_over(name):
            run.refresh_from_db()
            return not run.is_active or any(is_deadly(call) for call in lost.of(name))

        while run.is_active:
            name = cluster.start_worker()
            wait_for(lambda name=name: is_deadly_or_over(name), "the deadly call")
            if run.is_active:
                if len(deaths) < 2:
                    wait_for(lambda name=name: len(lost.of(name)) == 3 * WRITERS, "its company")
                    wait_for(lambda: run.jobs.filter(status="failed").exists(), "the other crash")
                if len(deaths) == 3:
                    # The deaths in between are like the third, and each would cost a new worker.
                    run.jobs.filter(ordinal=KILLING).update(takeovers=sweeper.MAX_TAKEOVERS)
                cluster.kill(name)
                running = Job.objects.filter(status="running").values_list("ordinal", flat=True)
                deaths.append(set(running))
        lost.over.set()
        log = [json.loads(line) for line in json_lines(cluster)]

    assert deaths == [{*INNOCENT, KILLING}] * 2 + [{KILLING}] * 2
    assert run.status == "completed_with_errors"
    raised, killed = reports.errors_of(run)
    assert raised.startswith("Article 5: Unexpected TypeError")
    assert killed.startswith("Article 6: Its worker stopped 10 times")
    assert questions() == Counter(each for each in undisturbed.questions if each[0] in INNOCENT)
    answered = requests(cluster.server.calls) - requests(lost.calls)
    assert list(answered.values()) == [1] * 5 * len(INNOCENT)

    errors = [line for line in log if line["level"].lower() == "error"]
    assert [(line["run"], line["job"]) for line in errors] == [
        (str(run.uid), RAISING),
        (str(run.uid), KILLING),
    ]
    assert "no such field" in json.dumps(errors[0])


def is_deadly(call):
    return "Article 6 " in answers.section(call, "source")


class LostCalls:
    """Never answers the deadly job, nor any job of the first two workers, so none gets further."""

    def __init__(self, deaths):
        self.deaths, self.calls, self.over = deaths, [], threading.Event()

    def __call__(self, call):
        if is_deadly(call) or len(self.deaths) < 2:
            self.calls.append(call)
            self.over.wait(PATIENCE_SECONDS)

    def of(self, worker):
        return [call for call in self.calls if call.api_key == worker]


def json_lines(cluster):
    lines = (line for worker in cluster.workers.values() for line in worker.output().splitlines())
    return [line for line in lines if line.startswith("{")]
