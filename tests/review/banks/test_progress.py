"""A bank's coverage and next step, as questions are written and the law changes."""

import pytest

from generation.models import QuestionDraft
from generation.runs import control
from regulations.editions import make_current
from review.banks import coverage, editing, next_step
from review.models.filling import FillRun
from review.releases.signing import sign
from review.variants.requests import translate
from tests.review.dashboard.support import accept, add, add_job, reject, visit, words
from tests.support.amending import CODE, ask, renumbered, stored, without
from tests.support.goals import a_bank, plan
from tests.support.reviewing import reword
from tests.support.variants import a_variant


def step(bank):
    return tuple(next_step.of(coverage.of(bank)))


@pytest.mark.once
def test_only_accepted_questions_count_and_a_surplus_fills_no_other_gap(first, rita):
    bank = a_bank(first, {"Reports": (["Article 3"], 1), "Fees": (["Article 5"], 4)}, ("en", "de"))
    edited, translated, _waiting, rejected = (add(first, f"Article {n}") for n in (3, 3, 5, 5))
    accept(edited, rita), accept(translated, rita), reject(rejected, rita)
    reword(edited, rita), a_variant(translated)

    found = coverage.of(bank).to_json()

    assert (found["target"], found["complete"]) == (5, False)
    assert found["languages"] == {
        "en": {"accepted": 2, "waiting": 1, "outdated": 0, "missing": 3},
        "de": {"accepted": 0, "waiting": 1, "outdated": 0, "missing": 4},
    }
    assert [each["languages"]["en"]["missing"] for each in found["objectives"]] == [0, 3]


def test_the_next_step_leads_from_a_goal_to_a_release(first, rita, eddie, modelserver):
    bank = a_bank(first, {}, ("en", "de"))
    assert step(bank) == ("propose", 0)
    editing.set_objectives(bank, [plan(first, "Reports", [], 1)])
    assert step(bank) == ("adjust", 0)
    editing.set_objectives(bank, [plan(first, "Reports", ["Article 3"], 1)])
    assert step(bank) == ("pilot", 1)

    run = add_job(first).run
    FillRun.objects.create(fill=bank.fills.create(), run=run)
    for run.status, deed in [("running", "wait"), ("paused", "resume"), ("completed", "fill")]:
        run.save()
        assert step(bank)[0] == deed

    question, surplus = add(first), add(first)
    assert step(bank) == ("review", 2)
    accept(question, rita)
    assert step(bank) == ("translate", 1)
    a_variant(question, accepted=rita)
    assert step(bank) == ("release", 0)
    sign(bank, eddie, "March", "Checked.", acknowledge=True)
    assert step(bank) == ("deliver", 0)
    accept(surplus, rita)
    assert step(bank) == ("release", 0)


@pytest.mark.once
def test_the_next_step_asks_for_no_more_than_the_provisions_give(first, eddie, modelserver, client):
    bank = a_bank(first, {"Lights": (["Article 6"], 50)}, ("en", "de"))
    deed, most = step(bank)
    assert deed == "pilot" and most < 50
    questions = [add(first, "Article 6") for _ in range(most)]
    for question in questions:
        accept(question, eddie)
    assert step(bank) == ("translate", most)

    [run] = translate(questions, "de", eddie)
    assert step(bank) == ("wait_for_translations", 0)
    control.pause(run.pk, "Spent.")
    assert step(bank) == ("resume_translating", 0)
    control.cancel(run.pk)
    for question in questions:
        a_variant(question, accepted=eddie)
    short = 2 * (50 - most)
    assert step(bank) == ("settle", short)
    assert f"{short} questions short" in words(visit(client, eddie, "/admin/banks/pilots/"))

    sign(bank, eddie, "March", "Checked.", acknowledge=True)
    assert step(bank) == ("deliver", short)
    editing.set_objectives(bank, [*editing.plans_of(bank), plan(first, "Fees", ["Article 5"], 1)])
    assert step(bank) == ("pilot", 1)


def test_a_question_that_is_being_improved_is_waited_for(first):
    bank = a_bank(first, {"Reports": (["Article 3"], 1)})
    QuestionDraft.objects.filter(pk=add(first).pk).update(awaited_job=add_job(first))

    assert step(bank) == ("wait", 0)


def test_an_objective_follows_a_renumbering_and_shows_a_repeal_or_exclusion(client, first, eddie):
    labels = ["Article 3", "Article 5", "Article 6"]
    bank = a_bank(first, {"Duties": (labels, 3)})
    for label, quote in zip(labels, ["72 hours", "pay the fee", "green light"], strict=True):
        ask(first, label, quote, accepted_by=eddie)
    first.regulation.provisions.filter(label="Article 3").update(excluded=True)
    make_current(stored(renumbered(without(CODE, "Article 5"), a6=9)), eddie)

    figures = coverage.of(bank).figures("en")
    overview = words(visit(client, eddie, "/admin/banks/pilots/"))
    listed = visit(client, eddie, "/admin/banks/pilots/objectives/").findall(".//details//li")
    picker = visit(client, eddie, f"/admin/banks/pilots/objectives/{bank.objectives.get().uid}/")

    assert figures == {"accepted": 2, "waiting": 0, "outdated": 1, "missing": 1}
    assert "1 repealed provision 1 excluded provision" in overview
    starts = ["Article 3 - Reporting Excluded", "Article 9 - Lights", "Article 5 Repealed"]
    assert all(words(row).startswith(start) for row, start in zip(listed, starts, strict=True))
    assert len(picker.xpath(".//input[@name='provisions'][@checked]")) == 3
