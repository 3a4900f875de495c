"""Ordering what a bank lacks."""

import json
from collections import Counter
from decimal import Decimal

import pytest

from generation.models import AgentRun, Job, QuestionDraft
from generation.runs import control
from generation.runs.budget import Budget
from generation.runs.site_setup import site_config
from quizsite.management.commands import resume
from regulations.ingest import ingest
from regulations.refusals import Conflict, Refused
from review import decisions
from review.banks import coverage, editing, estimating, filling, progress
from tests.modelserver.answers import section
from tests.support import laws
from tests.support.at_once import at_once
from tests.support.banks import add_question
from tests.support.goals import AUDIENCE, a_bank
from tests.support.replies import NOTHING, by_role
from tests.support.reviewing import seen
from tests.support.work import PRICED_MODEL, start, work

TWO = {"Duties": (["Article 6", "Article 7"], 3), "Incidents": (["Article 8"], 2)}


@pytest.fixture
def model(modelserver):
    return site_config(PRICED_MODEL, "fast")


def waiting(bank, language="en"):
    return [row.waiting[language] for row in coverage.of(bank).objectives]


def pending():
    return QuestionDraft.objects.filter(status="pending").order_by("pk")


def test_only_what_is_missing_after_rejections_is_written(edition, editor, model, modelserver):
    bank = a_bank(edition, TWO, syllabus="Week one: incidents.")
    filling.fill_gaps(bank, editor, config=model)
    work()
    assert waiting(bank) == [3, 2]
    writers = [call for call in modelserver.calls if call.role in ("conceptual", "practical")]
    assert Counter(section(call, "objective") for call in writers) == {"Duties": 3, "Incidents": 2}
    assert all(AUDIENCE in call.system and "Week one" in call.system for call in writers)

    first, second = pending().filter(provision__label="Article 8")
    decisions.accept(seen(first), editor)
    decisions.reject(seen(second), editor, "", "trivial")
    [run] = filling.fill_gaps(bank, editor, config=model)
    assert (run.count, run.fill_part.objective.title) == (1, "Incidents")
    assert filling.runs_of(bank).first() == run


def test_a_paused_run_still_owes_its_questions_and_a_cancelled_one_does_not(edition, editor, model):
    bank = a_bank(edition, TWO)
    paused, cancelled = filling.fill_gaps(bank, editor, config=model)
    control.pause(paused.pk, "Lunch.")
    with pytest.raises(Conflict, match="an earlier order is paused"):
        filling.fill_gaps(bank, editor, config=model)
    control.cancel(cancelled.pk)
    assert [run.count for run in filling.fill_gaps(bank, editor, config=model)] == [2]


@pytest.mark.once
def test_the_resume_command_takes_up_all_the_runs_of_an_order(
    edition, editor, model, monkeypatch, capsys
):
    bank = a_bank(edition, TWO)
    for run in filling.fill_gaps(bank, editor, config=model):
        control.pause(run.pk, "Lunch.")

    def attend(*runs):
        work()
        for run in runs:
            run.refresh_from_db()

    monkeypatch.setattr("quizsite.management.commands.resume.take_if_needed", lambda *runs: None)
    monkeypatch.setattr("quizsite.terminal.run_command.stop_on_sigterm", lambda: None)
    monkeypatch.setattr("quizsite.terminal.run_command.attend", attend)
    resume.Command().handle(run=None, budget=None, token_budget=None, model=None, json=True)

    result = json.loads(capsys.readouterr().out)
    assert [run["status"] for run in result["runs"]] == ["completed", "completed"]
    assert (len(result["questions"]), waiting(bank)) == (5, [3, 2])


@pytest.mark.once
def test_an_outdated_question_leaves_no_gap_while_it_is_being_updated(edition, editor, model):
    bank = a_bank(edition, {"Incidents": (["Article 8"], 1)})
    question = add_question(edition)
    stored = QuestionDraft.objects.filter(pk=question.pk)
    stored.update(status="outdated")
    assert coverage.of(bank).figures("en")["missing"] == 1

    stored.update(awaited_job=start(edition, "Article 8").jobs.get())

    assert coverage.of(bank).figures("en") == {
        "accepted": 0,
        "waiting": 1,
        "outdated": 0,
        "missing": 0,
    }


@pytest.mark.parametrize("order", [filling.fill_gaps, filling.pilot])
def test_two_people_at_once_order_nothing_twice(edition, editor, model, order):
    bank = a_bank(edition, {"Duties": (["Article 7"], 500)})

    def press():
        try:
            return len(order(type(bank).objects.get(), editor, config=model))
        except Conflict:
            return 0

    assert sorted(at_once(press, press)) == [0, 1]
    assert AgentRun.objects.count() == 1


@pytest.mark.once
def test_one_objective_is_filled_where_it_has_fewest_questions(edition, editor, model):
    bank = a_bank(edition, {"A": (["Article 5"], 2), "B": (["Article 7", "Article 8"], 4)})
    add_question(edition), add_question(edition)
    [run] = filling.fill_gaps(bank, editor, objective=bank.objectives.last(), config=model)
    assert [(job.label, len(job.input["orders"])) for job in run.jobs.all()] == [("Article 7", 2)]


def test_a_question_counts_for_the_objective_that_it_was_written_for(edition, editor, model):
    bank = a_bank(edition, {"First": (["Article 8"], 1), "Second": (["Article 8"], 2)})
    filling.fill_gaps(bank, editor, config=model)
    work()
    assert waiting(bank) == [1, 2]
    editing.set_objectives(bank, editing.plans_of(bank)[::-1])
    assert waiting(bank) == [2, 1]


@pytest.mark.once
def test_a_run_outlives_its_objective_and_its_bank(edition, editor, model):
    bank = a_bank(edition, {"First": (["Article 8"], 1), "Second": (["Article 8"], 1)})
    filling.fill_gaps(bank, editor, config=model)
    editing.delete_bank(bank)
    work()
    assert pending().count() == 2


@pytest.mark.once
def test_a_pilot_is_ten_questions_over_the_objectives_and_types(edition, editor, model):
    objectives = {f"On {n}": ([f"Article {n}"], 9) for n in (5, 6, 7, 8)}
    bank = a_bank(edition, objectives, types=["multiple_choice", "true_false"])
    model.auto_accept_valid = True
    runs = filling.pilot(bank, editor, config=model)
    assert sorted(run.count for run in runs) == [2, 2, 3, 3]
    assert not any(run.config["auto_accept_valid"] for run in runs)
    assert sum(run.concurrency for run in runs) <= 16
    types = Counter(order["type"] for job in Job.objects.all() for order in job.input["orders"])
    assert types == {"multiple_choice": 4, "true_false": 4}


def test_one_budget_covers_all_the_runs(edition, editor, model, modelserver):
    bank = a_bank(edition, {f"On {n}": ([f"Article {n}"], 1) for n in (6, 7, 8)})
    runs = filling.fill_gaps(bank, editor, config=model, budget=Budget(tokens=1))
    work()
    assert len(modelserver.calls) == 1
    assert {run.status for run in filling.runs_of(bank)} == {"paused"}
    progress.resume(runs[0].fill_part.fill, Budget(usd=Decimal(5)), "eddie")
    work()
    assert waiting(bank) == [1, 1, 1]


def test_accepted_questions_are_translated_once(edition, editor, model):
    bank = a_bank(edition, {"Incidents": (["Article 8"], 2)}, languages=("en", "de"))
    decisions.accept(seen(add_question(edition)), editor)
    [german] = estimating.estimate(bank, model).to_json()["translating"]
    assert (german["questions_now"], german["questions_later"]) == (1, 1)
    runs = filling.fill_gaps(bank, editor, config=model, budget=Budget(usd=Decimal(1)))
    assert [(run.kind, run.budget_usd) for run in runs] == [("generate", 1), ("translate", 1)]
    assert runs[1].config["grouped_with"] == [runs[0].pk]
    with pytest.raises(Conflict, match="an earlier order is unfinished"):
        filling.fill_gaps(bank, editor, config=model)


@pytest.mark.once
def test_a_run_that_falls_short_says_why_and_leaves_a_gap(edition, editor, model, modelserver):
    bank = a_bank(edition)
    modelserver.script = by_role(conceptual=NOTHING, practical=NOTHING)
    filling.fill_gaps(bank, editor, config=model)
    work()
    assert "found nothing to ask" in filling.runs_of(bank).get().message
    assert estimating.estimate(bank, model).to_write == 2


@pytest.mark.once
def test_with_no_model_the_estimate_is_what_the_rules_deliver(edition, editor):
    bank = a_bank(edition, {"All": (["Article 6", "Article 7", "Article 8"], 90)}, ("en", "de"))
    before = estimating.estimate(bank).to_json()
    assert before["cost_now_usd"] == 0 and before["translating"][0]["cost_usd"] is None
    assert "takes a model" in before["warnings"][-1]
    filling.fill_gaps(bank, editor)
    work()
    assert waiting(bank) == [before["supports"]] == [90 - before["shortfall"]] != [0]
    decisions.reject(seen(pending().first()), editor, "", "trivial")
    with pytest.raises(Conflict, match=f"All: The rule-based .* only {before['supports'] - 1} of"):
        filling.fill_gaps(bank, editor)


@pytest.mark.once
def test_the_estimate_spends_nothing_and_unknown_is_not_zero(edition, editor, model, modelserver):
    objectives = {"Modest": (["Article 7"], 1), "Greedy": (["Article 8"], 99), "Bare": ([], 3)}
    bank = a_bank(edition, objectives, ("en", "de"))
    priced = estimating.estimate(bank, model).to_json()
    modest, greedy, bare = priced["objectives"]
    assert modest["warnings"] == [] and "no provision" in bare["warnings"][0]
    assert greedy["to_write"] == greedy["supports_at_most"] == 99 - greedy["shortfall"]
    assert priced["cost_usd"] > priced["cost_now_usd"] == priced["writing"]["cost_usd"] > 0
    unpriced = site_config("openai:mystery", "fast")
    assert estimating.estimate(bank, unpriced).to_json()["cost_usd"] is None
    with pytest.raises(Refused, match="no known price"):
        filling.fill_gaps(bank, editor, config=unpriced, budget=Budget(usd=Decimal(1)))
    assert not modelserver.calls and not AgentRun.objects.exists() and not bank.fills.exists()


@pytest.mark.once
def test_the_rules_serve_two_objectives_from_one_provision(edition, editor):
    bank = a_bank(edition, {"First": (["Article 8"], 1), "Second": (["Article 8"], 1)})
    filling.fill_gaps(bank, editor)
    work()
    assert waiting(bank) == [1, 1]


@pytest.mark.once
def test_the_text_in_the_first_language_is_used(editor, model):
    texts = {"EN": laws.REPORTING, "DE": "Der Betreiber meldet der Behörde jeden schweren Vorfall."}
    english, german = (
        ingest(
            laws.page(laws.article(1, laws.text(words)), language=code).encode(), "a.html"
        ).edition
        for code, words in texts.items()
    )
    for first, text in (("de", german), ("fr", english)):
        bank = a_bank(english, {"Reports": (["Article 1"], 1)}, (first, "en"), slug=first)
        [run] = filling.fill_gaps(bank, editor, config=model)
        assert (run.edition, run.config["brief"]["language"]) == (text, first)


@pytest.mark.once
def test_the_rules_are_not_asked_for_german(edition, editor):
    with pytest.raises(Conflict, match="English only"):
        filling.fill_gaps(a_bank(edition, languages=("de",)), editor)
