"""What a run makes and asks when nothing goes wrong, to compare a disturbed one with."""

from collections import Counter, defaultdict

from django.core.management import call_command

from generation.models import AgentCall, QuestionDraft
from regulations.ingest import ingest
from tests.support.laws import SAMPLE
from tests.support.work import generate


def fresh_edition():
    """In an empty database, since a run depends on the questions that are already there."""
    call_command("flush", interactive=False, inhibit_post_migrate=True, verbosity=0)
    return ingest(SAMPLE.read_bytes(), SAMPLE.name).edition


def questions():
    return Counter(
        (each.job.ordinal, each.status, repr(each.latest.draft()), each.revisions.count())
        for each in QuestionDraft.objects.select_related("job", "latest")
    )


def requests(calls):
    return Counter((call.system, call.prompt) for call in calls)


class Undisturbed:
    """The run is done in this process, which is quicker than starting a worker."""

    def __init__(self, modelserver, *labels, **options):
        modelserver.calls.clear()
        run = generate(fresh_edition(), *labels, **options)
        self.questions, self.requests = questions(), requests(modelserver.calls)
        rows = AgentCall.objects.values_list("prompt", "job__ordinal", "step")
        self._places = {prompt: (job, step) for prompt, job, step in rows}
        assert run.status == "completed"
        assert len(self._places) == len(self.requests) == len(modelserver.calls)
        assert len(self.questions) == 2 * run.jobs.count()

    def repeats(self, run, calls, *, late=0):
        """Checks the run's questions and ledger. Returns the calls that were asked again later."""
        run.refresh_from_db()
        assert (run.status, list(run.jobs.exclude(errors=[]).values("errors"))) == ("completed", [])
        assert questions() == self.questions
        assert set(requests(calls)) == set(self.requests)
        stored = AgentCall.objects.exclude(outcome="error")
        assert stored.count() == run.calls == len(self.requests) + late
        asked = defaultdict(list)
        for call in calls:
            asked[call.system, call.prompt].append(call)
        return [call for same in asked.values() for call in same[:-1]]

    def was_in_flight(self, call, calls):
        """As the model server saw it: that worker asked nothing that needs this call's reply."""
        job, step = self._places[call.prompt]
        places = (self._places[other.prompt] for other in calls if other.api_key == call.api_key)
        return not any(its_job == job and _needs(later, step) for its_job, later in places)


def _needs(later, step):
    """A question's critics need its writer, and the judge needs them all."""
    if later == step:
        return False
    is_same_question = later.partition("/")[0] == step.partition("/")[0]
    return later == "judge" or (is_same_question and step.endswith("/writer"))
