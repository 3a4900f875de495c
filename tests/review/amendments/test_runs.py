"""Updating a question with a model, and runs that an amendment overtakes."""

import pytest

from generation.models import AgentRun, QuestionDraft
from regulations.editions import make_current
from regulations.refusals import Refused
from review import decisions, inbox
from tests.modelserver import answers
from tests.support import replies
from tests.support.amending import CODE, OUTDATED, edited, state, stored, without
from tests.support.replies import NOTHING, by_role, refined, written
from tests.support.reviewing import bank, seen
from tests.support.work import generate, start, work

SOONER = edited(CODE, "72 hours", "48 hours")
NEW_EVIDENCE = "report a serious incident to the authority within 48 hours"


@pytest.fixture
def first(worker_db, modelserver):
    modelserver.script = by_role(conceptual=written(), practical=NOTHING)
    return stored(CODE)


@pytest.fixture
def accepted(first, modelserver, reviewer):
    generate(first, "Article 3", profile="rigorous")
    question = QuestionDraft.objects.get()
    decisions.accept(seen(question), reviewer)
    modelserver.calls.clear()
    modelserver.script = by_role(refiner=refined(evidence=[NEW_EVIDENCE], correct_answer="C"))
    return question


@pytest.mark.once
def test_an_update_goes_through_the_refiner_and_the_critics(accepted, reviewer, modelserver):
    make_current(later := stored(SOONER))
    for _ in range(2):
        decisions.update(seen(accepted), reviewer)
    work()

    roles, asked = replies.roles(modelserver), modelserver.calls[0]
    assert (roles[0], roles[-1], roles.count("refiner")) == ("refiner", "judge", 1)
    assert {"validator", "fact_checker", "lazy_student"} <= set(roles)
    assert "within 72 hours" in answers.section(asked, "amendment")
    assert "within 48 hours" in answers.section(asked, "passage")
    assert (state(accepted), bank()) == (("pending", False, "improved"), [])
    decisions.accept(seen(accepted), reviewer)
    [exported] = bank()
    assert exported["options"][exported["correct_answer"]] == "48 hours"
    assert (exported["edition"], exported["revision"]) == (str(later.uid), 2)


def test_an_update_that_keeps_the_old_words_leaves_it_outdated(accepted, reviewer, modelserver):
    make_current(stored(SOONER))
    modelserver.script = by_role(refiner=refined())
    decisions.update(seen(accepted), reviewer)
    work()

    assert state(accepted) == OUTDATED
    assert inbox.waiting().get().note.startswith("It was not updated.")


@pytest.mark.once
def test_an_update_can_itself_be_overtaken(accepted, reviewer):
    make_current(stored(SOONER))
    decisions.update(seen(accepted), reviewer)
    make_current(stored(edited(CODE, "72 hours", "24 hours")))
    work()

    assert (state(accepted), accepted.latest.number) == (OUTDATED, 2)


@pytest.mark.once
def test_an_update_needs_a_model_and_a_provision(accepted, reviewer, monkeypatch):
    make_current(stored(without(CODE, "Article 3")))
    with pytest.raises(Refused, match="nothing in place of Article 3"):
        decisions.update(seen(accepted), reviewer)

    make_current(stored(SOONER))
    monkeypatch.setenv("QUIZSITE_MODEL", "rules")
    with pytest.raises(Refused, match="takes a model, and none is set up"):
        decisions.update(seen(accepted), reviewer)
    assert (AgentRun.objects.count(), state(accepted)) == (1, OUTDATED)


@pytest.mark.once
@pytest.mark.parametrize(
    ("law", "expected"),
    [
        (SOONER, OUTDATED),
        (edited(CODE, "naval bases", "marinas"), ("pending", False, "new")),
        (edited(CODE, "green", "red"), ("accepted", True, None)),
    ],
)
def test_a_run_on_the_old_text_gets_the_same_treatment(first, settings, law, expected):
    settings.AUTO_ACCEPT_VALID = True
    start(first, "Article 3")
    make_current(later := stored(law))
    work()
    question = QuestionDraft.objects.get()

    assert state(question) == expected
    assert question.latest.anchor().edition == (first if expected == OUTDATED else later)


@pytest.mark.once
def test_a_run_on_a_staged_text_waits_for_it(first, modelserver, reviewer):
    staged = stored(SOONER)
    modelserver.script = by_role(
        conceptual=written(evidence=[NEW_EVIDENCE], correct_answer="C"), practical=NOTHING
    )
    generate(staged, "Article 3")
    question = QuestionDraft.objects.get()
    assert state(question) == ("pending", False, "new")
    with pytest.raises(Refused, match="current text"):
        decisions.accept(seen(question), reviewer)

    make_current(staged)
    decisions.accept(seen(question), reviewer)
    assert len(bank()) == 1
