"""Runs, with their jobs done in this process as a worker does them."""

from collections import Counter
from datetime import timedelta
from decimal import Decimal

import pytest
from celery import current_app
from django.utils import timezone
from kombu.exceptions import OperationalError

from generation.models import AgentCall, AgentRun, Job, QuestionDraft
from generation.models.runs import SHARED_QUEUE
from generation.runs import control, execution, leases, reports, sweeper
from generation.runs.budget import Budget
from generation.runs.database_thread import in_database
from generation.runs.estimate import estimate
from generation.runs.selection import select_chunks
from generation.runs.site_setup import site_brief, site_config
from regulations.refusals import Refused
from review import inbox
from tests.modelserver import Fault, answers
from tests.support.replies import NOTHING, by_role, on_article, roles, written
from tests.support.work import PRICED_MODEL, generate, start, work

FIVE = [f"Article {number}" for number in range(3, 8)]
LONG_AGO = timezone.now() - timedelta(days=1)


def requests_repeated(server):
    return [key for key, n in Counter((c.system, c.prompt) for c in server.calls).items() if n > 1]


def resumed(run, **options):
    control.resume(run.pk, **options)
    work()
    return AgentRun.objects.get(pk=run.pk)


def test_every_call_is_journalled_with_its_tokens_and_cost(edition, modelserver):
    run = generate(edition, *FIVE)
    calls = list(AgentCall.objects.all())

    assert (run.status, run.calls, len(calls), len(modelserver.calls)) == ("completed", 25, 25, 25)
    assert all(call.input_tokens and call.output_tokens and call.cost_usd for call in calls)
    assert run.input_tokens == sum(call.input_tokens for call in calls)
    assert run.cost_usd == sum(call.cost_usd for call in calls)
    assert "standards.v1+writer.v1+multiple_choice.v1+practical.v1" in {
        call.prompt_version for call in calls
    }
    assert inbox.waiting().count() == 10
    assert not QuestionDraft.objects.exclude(live=None).exists()


@pytest.mark.once
@pytest.mark.parametrize(
    ("profile", "count"), [("fast", None), ("rigorous", None), ("rigorous", 7)]
)
def test_the_estimate_matches_a_run_that_needs_no_refiner(edition, modelserver, profile, count):
    expected = estimate(
        select_chunks(edition, FIVE), site_config(PRICED_MODEL, profile), site_brief(), count
    )
    run = generate(edition, *FIVE, profile=profile, count=count)

    assert expected.calls == run.calls
    assert run.cost_usd < expected.cost_usd < expected.max_cost_usd


def test_an_unknown_price_is_unknown_and_holds_no_dollar_budget(edition, modelserver):
    assert generate(edition, "Article 8", model="local:m").cost_usd is None
    with pytest.raises(Refused, match="no known price"):
        start(edition, model="local:m", budget=Budget(Decimal(1)))


@pytest.mark.parametrize("budget", [Budget(usd=Decimal("0.02")), Budget(tokens=9000)])
def test_a_budget_pauses_and_resuming_repeats_no_call(edition, modelserver, budget):
    run = generate(edition, *FIVE, budget=budget)

    assert run.status == "paused"
    assert "budget" in run.message
    assert 0 < run.calls == len(modelserver.calls) < 25

    run = resumed(run)

    assert (run.status, run.calls, inbox.waiting().count()) == ("completed", 25, 10)
    assert requests_repeated(modelserver) == []


def test_resuming_with_a_new_budget_pauses_again_at_it(edition, modelserver):
    run = generate(edition, *FIVE, budget=Budget(Decimal("0.01")))
    with pytest.raises(Refused, match="already spent"):
        resumed(run, budget=Budget(Decimal("0.005")))
    later = resumed(run, budget=Budget(Decimal("0.05")))

    assert later.status == "paused"
    assert run.calls < later.calls < 25


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (Fault.bad_key(), "OPENAI_API_KEY"),
        (Fault.retired_model(), "QUIZSITE_MODEL"),
        (Fault.spent_quota(), "credit"),
    ],
)
def test_a_set_up_fault_pauses_the_run_and_says_what_to_do(edition, modelserver, fault, advice):
    modelserver.script = by_role(judge=fault)
    run = generate(edition, *FIVE)

    assert run.status == "paused"
    assert advice in run.message
    assert "test-key" not in run.message + "".join(
        AgentCall.objects.values_list("problem", flat=True)
    )
    assert roles(modelserver).count("judge") == 1

    modelserver.script = None
    assert (resumed(run).status, roles(modelserver).count("validator")) == ("completed", 10)


@pytest.mark.once
def test_a_run_resumes_on_the_model_that_replaced_a_retired_one(edition, modelserver, monkeypatch):
    modelserver.script = by_role(
        judge=lambda call: Fault.retired_model() if call.model != "new" else None
    )
    run = generate(edition, "Article 8")
    monkeypatch.setenv("QUIZSITE_MODEL", "local:new")

    assert resumed(run).status == "completed"
    assert [call.role for call in modelserver.calls if call.model == "new"] == ["judge"]
    assert {question.latest.model for question in QuestionDraft.objects.all()} == {PRICED_MODEL}


@pytest.mark.once
def test_when_both_writers_fail_that_job_fails_and_the_rest_go_on(edition, modelserver):
    modelserver.script = on_article(4, "Not JSON.")
    run = generate(edition, *FIVE)

    assert (run.status, inbox.waiting().count()) == ("completed_with_errors", 8)
    assert reports.errors_of(run)[0].startswith("Article 4: ")

    modelserver.script = None
    assert (resumed(run).status, inbox.waiting().count()) == ("completed", 10)


@pytest.mark.once
def test_a_job_whose_judge_was_down_stores_nothing_and_keeps_its_calls(edition, modelserver):
    modelserver.script = by_role(judge=Fault.status(500))
    run = generate(edition, "Article 8")

    assert (run.status, QuestionDraft.objects.count()) == ("failed", 0)

    modelserver.script = None
    modelserver.calls.clear()
    assert (resumed(run).status, roles(modelserver)) == ("completed", ["judge"])


def test_resuming_asks_again_only_the_writer_that_failed(edition, modelserver):
    modelserver.script = by_role(practical=Fault.status(500))
    run = generate(edition, "Article 8")
    assert (run.status, inbox.waiting().count()) == ("completed_with_errors", 1)

    modelserver.script = None
    modelserver.calls.clear()
    assert (resumed(run).status, inbox.waiting().count()) == ("completed", 2)
    assert roles(modelserver) == ["practical", "validator", "judge"]


def test_a_reply_that_came_after_its_lease_ended_is_not_paid_for_again(edition, modelserver):
    job = start(edition, "Article 8").jobs.get()
    modelserver.script = by_role(judge=lambda call: in_database(leases.release, *execution.held))
    execution.execute(job.pk)
    modelserver.script = None
    work()

    assert (AgentCall.objects.filter(late=True).count(), len(modelserver.calls)) == (1, 5)
    assert inbox.waiting().count() == 2


@pytest.mark.once
def test_a_crash_in_one_job_ends_only_that_job(edition, modelserver, monkeypatch):
    run_graph = execution.run_graph
    monkeypatch.setattr(
        execution, "run_graph", lambda work: run_graph(work) if work.assignment.ordinal else 1 / 0
    )
    run = generate(edition, *FIVE)

    assert run.status == "completed_with_errors"
    assert "ZeroDivisionError" in reports.errors_of(run)[0]


def test_a_task_delivered_twice_gives_one_set_of_questions(edition, modelserver):
    job = start(edition, "Article 8").jobs.get()
    modelserver.script = by_role(judge=lambda call: execution.execute(job.pk))
    execution.execute(job.pk)
    execution.execute(job.pk)

    assert (len(modelserver.calls), QuestionDraft.objects.count()) == (5, 2)


def test_a_worker_that_outlasts_its_lease_stores_no_questions(edition, modelserver):
    job = start(edition, "Article 8").jobs.get()

    def take_over(call):
        modelserver.script = None
        in_database(Job.objects.update, lease_ends=LONG_AGO, in_grace=True)
        execution.send_next(*in_database(sweeper.sweep, SHARED_QUEUE))
        execution.execute(job.pk)

    modelserver.script = by_role(judge=take_over)
    execution.execute(job.pk)

    assert QuestionDraft.objects.count() == 2
    assert [call.role for call in AgentCall.objects.filter(late=True)] == ["judge"]
    assert AgentRun.objects.get().calls == len(modelserver.calls) == 6


def test_a_run_saved_while_the_broker_is_down_starts_when_it_returns(
    edition, modelserver, monkeypatch
):
    def down(*_, **__):
        raise OperationalError("connection refused")

    with monkeypatch.context() as patch:
        patch.setattr(current_app._get_current_object(), "send_task", down)
        run = generate(edition, "Article 8")
    assert (run.status, modelserver.calls) == ("queued", [])

    execution.send_next(*sweeper.sweep(SHARED_QUEUE))
    work()
    assert AgentRun.objects.get().status == "completed"


def test_a_lost_message_is_sent_again_and_an_abandoned_run_is_adopted(edition, modelserver):
    lost, abandoned = start(edition, "Article 7"), start(edition, "Article 8")
    lost.jobs.update(sent_at=LONG_AGO)
    sweeper.move(abandoned.pk, "run-of-a-command")
    assert sweeper.sweep(SHARED_QUEUE) == [lost.pk]
    assert lost.jobs.get().sent_at is None

    AgentRun.objects.filter(pk=abandoned.pk).update(attended_until=LONG_AGO)
    assert sweeper.sweep(SHARED_QUEUE) == [lost.pk, abandoned.pk]


def test_only_as_many_jobs_are_sent_as_the_concurrency_allows(edition, modelserver):
    assert start(edition, *FIVE, concurrency=2).jobs.exclude(sent_at=None).count() == 2


@pytest.mark.once
def test_a_cancelled_run_stops_calling_and_stores_nothing(edition, modelserver):
    run = start(edition, *FIVE)
    modelserver.script = by_role(validator=lambda call: in_database(control.cancel, run.pk))
    work()

    assert AgentRun.objects.get().status == "cancelled"
    assert "judge" not in roles(modelserver)
    assert not QuestionDraft.objects.exists()


def test_a_second_run_is_told_what_was_asked_and_cannot_repeat_it(edition, modelserver):
    reply = written(evidence=["shall report a serious incident to the Footway Authority"])
    modelserver.script = by_role(conceptual=reply, practical=NOTHING)
    generate(edition, "Article 8")
    modelserver.calls.clear()
    generate(edition, "Article 8")

    assert "How soon must a report be filed?" in answers.section(
        modelserver.calls[0], "already_asked"
    )
    assert list(QuestionDraft.objects.order_by("pk").values_list("status", flat=True)) == [
        "pending",
        "discarded",
    ]


@pytest.mark.once
def test_a_second_rule_based_run_adds_nothing(edition):
    generate(edition, model="rules")
    before = QuestionDraft.objects.count()
    generate(edition, model="rules")

    assert QuestionDraft.objects.count() == inbox.waiting().count() == before > 0


def test_recitals_are_left_out_unless_asked_for_and_both_fives_are_kept(edition, modelserver):
    assert {chunk.section_type for chunk in select_chunks(edition)} == {"article"}
    generate(edition, "recital 2", "ARTICLE  2")

    labels = QuestionDraft.objects.values_list("provision__label", flat=True)
    assert Counter(labels) == {"Recital 2": 2, "Article 2": 2}
