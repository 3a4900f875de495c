import pytest
from django.db.models import ProtectedError

from generation.models import AgentRun, QuestionDraft
from regulations.append_only import RecordIsPermanent
from regulations.refusals import Conflict, Refused
from review import decisions, inbox
from review.models import BankChange, Review
from tests.modelserver import Fault, answers
from tests.support.replies import by_role, refined, roles, validation, written
from tests.support.reviewing import bank, reword, seen
from tests.support.work import generate, work


def changes():
    return list(BankChange.objects.values_list("kind", "revision__number"))


def test_accepting_puts_that_wording_in_the_bank_under_the_reviewers_name(question, reviewer):
    assert bank() == []
    decisions.accept(seen(question), reviewer)

    [served] = bank()
    assert (served["status"], served["accepted_by"], served["accepted_automatically"]) == (
        "accepted",
        "rita",
        False,
    )
    assert changes() == [("accepted", 1)]
    assert not inbox.waiting().exists()


@pytest.mark.once
def test_rejecting_needs_a_reason(question, reviewer):
    with pytest.raises(Refused, match="reason"):
        decisions.reject(seen(question), reviewer, " ")
    decisions.reject(seen(question), reviewer, "Too easy.")

    assert (Review.objects.get().comment, bank(), inbox.waiting().count()) == ("Too easy.", [], 0)


@pytest.mark.once
def test_rejecting_an_accepted_question_withdraws_it(question, reviewer):
    decisions.accept(seen(question), reviewer)
    decisions.reject(seen(question), reviewer, "Misleading.")

    assert (bank(), changes()) == ([], [("accepted", 1), ("withdrawn", 1)])


@pytest.mark.once
def test_an_edit_is_a_new_revision_and_the_accepted_one_stays_in_use(question, reviewer):
    decisions.accept(seen(question), reviewer)
    reword(question, reviewer)
    [before] = bank()
    assert (before["revision"], inbox.waiting().get().reason) == (1, "edited")

    decisions.accept(seen(question), reviewer)
    [after] = bank()
    assert (after["revision"], after["question"], after["edited"]) == (
        2,
        "By when is a report due?",
        True,
    )
    assert after["option_ids"] == before["option_ids"]
    assert "fact_checker" in [f["check"] for f in after["findings"] if f["status"] == "not_run"]
    assert changes() == [("accepted", 1), ("revised", 2)]


@pytest.mark.once
def test_rejecting_an_edit_leaves_the_accepted_revision(question, reviewer):
    decisions.accept(seen(question), reviewer)
    reword(question, reviewer)
    decisions.reject(seen(question), reviewer, "The first was better.")

    assert [served["revision"] for served in bank()] == [1]


@pytest.mark.once
def test_a_live_revision_can_be_withdrawn_after_a_later_one_was_rejected(question, reviewer):
    decisions.accept(seen(question), reviewer)
    reword(question, reviewer)
    decisions.reject(seen(question), reviewer, "Worse.")
    review = decisions.withdraw(seen(question), reviewer, "The key is wrong.")

    assert (bank(), review.revision.number, changes()[-1]) == ([], 1, ("withdrawn", 1))


def test_a_repeated_request_adds_nothing(question, reviewer, editor):
    for person in (reviewer, editor):
        decisions.accept(seen(question), person)
    for _ in range(2):
        decisions.improve(seen(question), reviewer, "Harder.")

    assert bank()[0]["accepted_by"] == "rita"
    assert (Review.objects.count(), AgentRun.objects.filter(kind="improve").count()) == (2, 1)


@pytest.mark.once
def test_an_edit_is_checked_by_code(question, reviewer):
    with pytest.raises(Refused, match="not in the provision"):
        reword(question, reviewer, quotes=("within 48 hours of anything",))
    with pytest.raises(Refused, match="Nothing was changed"):
        reword(question, reviewer, question.latest.stem)
    reword(question, reviewer, "Under Article 8, how soon?")

    assert inbox.waiting().get().flagged


@pytest.mark.once
def test_a_decision_on_a_wording_that_has_changed_is_refused(question, reviewer, editor):
    stale = seen(question)
    reword(question, editor)

    with pytest.raises(Conflict, match="revision 2"):
        decisions.accept(stale, reviewer)
    assert bank() == []


@pytest.mark.once
def test_an_improvement_takes_the_feedback_and_the_question_to_its_writer(
    question, reviewer, modelserver
):
    decisions.improve(seen(question), reviewer, "Use a scenario.")
    assert not inbox.waiting().exists()
    work()

    assert roles(modelserver) == ["conceptual", "validator", "judge"]
    assert answers.section(modelserver.calls[0], "reviewer_feedback") == "Use a scenario."
    assert "How soon must a report" in answers.section(modelserver.calls[0], "previous_question")
    item = inbox.waiting().get()
    assert (item.question, item.revision.number, item.reason) == (question, 2, "improved")


@pytest.mark.once
@pytest.mark.parametrize(
    ("script", "why"),
    [
        (by_role(conceptual=Fault.status(500)), "500"),
        (by_role(validator=lambda call: validation(call, "regulation_based")), "discarded"),
    ],
)
def test_a_failed_improvement_hands_the_question_back_with_the_reason(
    question, reviewer, modelserver, script, why
):
    modelserver.script = script
    decisions.improve(seen(question), reviewer, "Harder.")
    work()

    item = inbox.waiting().get()
    assert item.revision.number == 1
    assert why in item.note


def test_a_decision_overtakes_an_improvement_under_way(question, reviewer, modelserver):
    decisions.improve(seen(question), reviewer, "Harder.")
    decisions.accept(seen(question), reviewer)
    work()

    assert AgentRun.objects.get(kind="improve").status == "cancelled"
    assert (question.revisions.count(), modelserver.calls, inbox.open_items().count()) == (1, [], 0)


def test_with_no_model_an_improvement_offers_other_distractors_and_says_so(edition, reviewer):
    generate(edition, "Article 8", model="rules")
    for question in QuestionDraft.objects.all():
        decisions.improve(seen(question), reviewer, "Too easy.")
    work()

    item = inbox.waiting().filter(reason="improved").first()
    first, second = (
        set(each.content["options"].values()) for each in item.question.revisions.all()
    )
    assert first != second
    assert "cannot read feedback" in item.note


@pytest.mark.once
def test_a_models_question_is_not_improved_once_no_model_is_set_up(question, reviewer, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "")

    with pytest.raises(Refused, match="none is set up"):
        decisions.improve(seen(question), reviewer, "Harder.")
    assert not Review.objects.exists()


@pytest.mark.once
def test_a_discarded_draft_is_kept_but_cannot_be_accepted(edition, modelserver, reviewer):
    modelserver.script = by_role(conceptual=written(), refiner=refined())
    generate(edition, "Article 3")
    discarded = QuestionDraft.objects.get(status="discarded")

    assert "not in the provision" in discarded.discard_reason
    with pytest.raises(Conflict, match="discarded"):
        decisions.accept(seen(discarded), reviewer)


@pytest.mark.once
def test_automatic_acceptance_is_recorded_as_automatic(edition, modelserver, settings):
    settings.AUTO_ACCEPT_VALID = True
    generate(edition, "Article 7")
    generate(edition, "Article 8", model="rules")

    assert [(q["accepted_automatically"], q["accepted_by"]) for q in bank()] == [(True, None)] * 2
    assert {item.revision.generator for item in inbox.waiting()} == {"rules"}


def test_flagged_questions_wait_behind_clean_ones(edition, modelserver):
    modelserver.script = by_role(validator=lambda call: validation(call, "options_plausible"))
    generate(edition, "Article 3")
    modelserver.script = None
    generate(edition, "Article 8")

    assert [item.flagged for item in inbox.waiting()] == [False, False, True, True]


def test_the_record_cannot_be_changed_or_erased(question, reviewer):
    review = decisions.accept(seen(question), reviewer)

    for change in (review.save, review.delete, review.revision.save):
        with pytest.raises(RecordIsPermanent):
            change()
    for holder in (reviewer, question.provision.regulation):
        with pytest.raises(ProtectedError):
            holder.delete()
