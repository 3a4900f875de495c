from datetime import timedelta

import pytest
from django.utils import timezone

from generation.models import AgentRun
from regulations.refusals import Conflict
from review import decisions, undoing
from review.amendments.switching import make_current
from review.models import BankChange, Review
from tests.support.amending import CODE, TO_CONFIRM, ask, edited, state, stored
from tests.support.reviewing import bank, reword, seen
from tests.support.work import work


def undo_last(user):
    return undoing.undo(undoing.last_decision(user), user)


@pytest.mark.once
@pytest.mark.parametrize("action", ["accept", "reject"])
def test_undoing_adds_an_entry_and_returns_the_question(pending, rita, action):
    review = decisions.decide(action, seen(pending), rita, "Why.")
    undoing.undo(review, rita)
    undoing.undo(review, rita)

    assert (state(pending), bank()) == (("pending", False, "new"), [])
    assert [(r.action, r.undoes) for r in Review.objects.all()] == [
        (action, None),
        ("undo", review),
    ]


def test_consumers_learn_that_an_undone_acceptance_has_left_the_bank(pending, rita, ravi):
    decisions.accept(seen(pending), rita)
    undo_last(rita)
    decisions.accept(seen(pending), ravi)

    assert [c.kind for c in BankChange.objects.all()] == ["accepted", "withdrawn", "accepted"]
    assert bank()[0]["accepted_by"] == "ravi"


@pytest.mark.once
def test_undoing_again_goes_further_back_through_an_edit(pending, rita):
    decisions.accept(seen(pending), rita)
    reword(pending, rita)
    decisions.accept(seen(pending), rita)

    undo_last(rita)
    assert (state(pending), bank()[0]["revision"]) == (("pending", True, "edited"), 1)
    undo_last(rita)
    assert (state(pending), pending.latest.number) == (("accepted", True, None), 1)
    undo_last(rita)
    assert (undoing.last_decision(rita), pending.revisions.count()) == (None, 2)

    reword(pending, rita, "When is a report due?")
    assert seen(pending).revision == 3


def test_undoing_a_withdrawal_puts_it_back_under_the_first_name(pending, rita, ravi):
    decisions.accept(seen(pending), rita)
    decisions.reject(seen(pending), ravi, "Oops.")
    undo_last(ravi)

    assert [served["accepted_by"] for served in bank()] == ["rita"]


@pytest.mark.once
def test_undoing_a_confirmation_asks_for_it_again(pending, rita, eddie):
    decisions.accept(seen(pending), rita)
    make_current(stored(edited(CODE, "injures a person", "injures two people")), eddie)
    decisions.confirm(seen(pending), rita, "")
    undo_last(rita)

    assert state(pending) == TO_CONFIRM
    assert decisions.accept(seen(pending), rita).action == "confirm"


def test_undoing_a_request_for_improvement_stops_it(question, reviewer, modelserver):
    decisions.improve(seen(question), reviewer, "Harder.")
    undo_last(reviewer)
    work()

    assert AgentRun.objects.get(kind="improve").status == "cancelled"
    assert (state(question), modelserver.calls) == (("pending", False, "new"), [])


@pytest.mark.once
def test_what_someone_else_decided_or_built_on_cannot_be_undone(pending, rita, ravi):
    review = decisions.accept(seen(pending), rita)
    with pytest.raises(Conflict, match="Only the person"):
        undoing.undo(review, ravi)
    reword(pending, ravi)
    with pytest.raises(Conflict, match="later decision"):
        undoing.undo(review, rita)


@pytest.mark.once
def test_a_withdrawal_is_not_undone_across_an_amendment(first, rita, eddie):
    question = ask(first, "Article 3", "within 72 hours", accepted_by=rita)
    withdrawal = decisions.reject(seen(question), rita, "Oops.")
    make_current(stored(edited(CODE, "72 hours", "24 hours")), eddie)

    with pytest.raises(Conflict, match="amended"):
        undoing.undo(withdrawal, rita)
    assert bank() == []


def test_the_key_does_not_reach_yesterdays_work(pending, rita, monkeypatch):
    review = decisions.accept(seen(pending), rita)
    assert undoing.last_decision(rita) == review
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)

    assert undoing.last_decision(rita) is None
