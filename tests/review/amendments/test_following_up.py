"""Confirming, later amendments, going back, and dates."""

from datetime import timedelta

import pytest
from django.utils import timezone

from quizsite.accounts import keys, roles
from quizsite.accounts.models import ApiKey
from regulations.editions import make_current
from regulations.models import Edition
from regulations.refusals import Conflict
from regulations.signals import time_passed
from review import decisions
from review.amendments import impact, switching
from review.amendments.gaps import gaps_in
from review.models import BankChange, Review
from tests.support.amending import (
    CARRIED_OVER,
    CODE,
    OUTDATED,
    TO_CONFIRM,
    ask,
    edited,
    state,
    stored,
)
from tests.support.reviewing import bank, reword, seen

SOONER = edited(CODE, "72 hours", "48 hours")
LONGER = edited(CODE, "five years", "six years")
PILOTS = {"Article 7": ("Pilots", "A tanker shall take a pilot on board at the outer buoy.")}


def in_days(days):
    return timezone.localdate() + timedelta(days=days)


def test_confirming_is_on_record_and_leaves_the_acceptance_as_it_was(deadline, eddie):
    make_current(later := stored(LONGER))
    review = decisions.confirm(seen(deadline), eddie)

    assert state(deadline) == CARRIED_OVER
    assert (bank()[0]["accepted_by"], bank()[0]["findings"]) == ("rita", [])
    assert impact.recorded(impact.last_change(later))[0].confirmation.reviewer == eddie
    assert decisions.confirm(seen(deadline), eddie) == review


@pytest.mark.once
def test_only_a_flagged_question_can_be_confirmed(deadline, rita):
    with pytest.raises(Conflict, match="nothing to confirm"):
        decisions.confirm(seen(deadline), rita)
    make_current(stored(SOONER))
    with pytest.raises(Conflict, match="is outdated"):
        decisions.confirm(seen(deadline), rita)
    with pytest.raises(Conflict, match="current text"):
        decisions.accept(seen(deadline), rita)


@pytest.mark.once
def test_a_confirmation_covers_only_the_text_that_was_shown(deadline, rita):
    make_current(second := stored(LONGER))
    make_current(stored(edited(LONGER, "injures", "kills")))

    with pytest.raises(Conflict, match="has been amended"):
        decisions.confirm(decisions.Seen(deadline.pk, 1, edition=str(second.uid)), rita)


@pytest.mark.once
def test_reasons_add_up_until_they_are_confirmed(deadline, rita):
    def reasons_after(law):
        make_current(later := stored(law))
        return [each.message for each in impact.recorded(impact.last_change(later))[0].reasons]

    assert reasons_after(LONGER) == reasons_after(LONGER | PILOTS)
    deadly = edited(LONGER, "injures", "kills")
    assert reasons_after(deadly) == [
        "Article 3 has changed elsewhere.",
        "A definition in Article 2 that it relies on has changed.",
    ]
    decisions.confirm(seen(deadline), rita)
    assert reasons_after(deadly | PILOTS) == []


@pytest.mark.once
@pytest.mark.parametrize("law", [SOONER, LONGER, edited(CODE, "within 72", "within, 72")])
def test_going_back_restores_the_bank(first, deadline, law):
    before = bank()
    make_current(stored(law))
    make_current(stored(law | PILOTS))
    make_current(first)

    assert (bank(), state(deadline)) == (before, CARRIED_OVER)


@pytest.mark.once
def test_going_back_needs_no_second_confirmation(first, deadline, rita):
    make_current(later := stored(LONGER))
    decisions.confirm(seen(deadline), rita)
    for edition in (first, later):
        make_current(edition)
        assert (state(deadline), deadline.live.anchor().edition) == (CARRIED_OVER, edition)


@pytest.mark.once
def test_consumers_are_told_of_the_withdrawal_and_of_the_return(first, deadline):
    make_current(stored(SOONER))
    make_current(stored(LONGER))

    assert state(deadline) == TO_CONFIRM
    assert [change.kind for change in BankChange.objects.all()] == [
        "accepted",
        "withdrawn",
        "accepted",
        "updated",
    ]


@pytest.mark.once
def test_going_back_overrules_no_reviewer(first, deadline, rita):
    pending = ask(first, "Article 3", "within 72 hours")
    make_current(stored(SOONER))
    assert state(pending) == OUTDATED
    decisions.reject(seen(deadline), rita, "No longer wanted.")
    make_current(first)

    assert state(deadline) == ("rejected", False, None)
    assert state(pending) == ("pending", False, "new")


@pytest.mark.once
def test_an_outdated_question_can_be_edited_for_the_new_text(first, deadline, rita):
    make_current(later := stored(SOONER))
    reword(deadline, rita, quotes=("to the authority within 48 hours",))
    decisions.accept(seen(deadline), rita)
    assert bank()[0]["edition"] == str(later.uid)

    make_current(first)
    assert state(deadline) == OUTDATED


@pytest.mark.once
def test_a_flag_outlives_the_rejection_of_a_later_wording(deadline, rita):
    reword(deadline, rita)
    make_current(stored(LONGER))
    assert state(deadline) == ("pending", True, "edited")
    decisions.reject(seen(deadline), rita, "The first was better.")
    assert state(deadline) == ("rejected", True, "to_confirm")
    decisions.confirm(seen(deadline), rita)

    assert state(deadline) == ("rejected", True, None)


@pytest.mark.once
def test_the_accepted_wording_comes_back_even_if_a_later_one_was_rejected(deadline, rita):
    stem = deadline.latest.stem
    reword(deadline, rita)
    decisions.reject(seen(deadline), rita, "The first was better.")
    make_current(stored(SOONER))

    assert (state(deadline), deadline.latest.stem) == (OUTDATED, stem)


def test_accepting_a_flagged_question_confirms_it(first, deadline, rita):
    pending = ask(first, "Article 3", "within 72 hours")
    make_current(stored(LONGER))
    for question in (deadline, pending):
        decisions.accept(seen(question), rita)

    assert [state(deadline), state(pending)] == [CARRIED_OVER] * 2
    assert [each["findings"] for each in bank()] == [[], []]
    assert deadline.latest.reviews.last().action == Review.Action.CONFIRM


@pytest.mark.once
def test_new_provisions_and_emptied_ones_are_gaps_until_they_have_a_question(deadline):
    make_current(stored(CODE | PILOTS))
    make_current(third := stored(SOONER | PILOTS))

    assert [(gap.chunk.label, gap.is_new) for gap in gaps_in(third)] == [
        ("Article 3", False),
        ("Article 7", True),
    ]
    ask(third, "Article 7", "shall take a pilot")
    assert [gap.chunk.label for gap in gaps_in(third)] == ["Article 3"]


@pytest.fixture
def due(deadline, eddie):
    """A text that outdates the question, and whose date has just come."""
    later = stored(SOONER)
    switching.make_current(later, eddie, in_days(3))
    time_passed.send(None)
    assert len(bank()) == 1
    Edition.objects.filter(pk=later.pk).update(current_from=in_days(0))
    return later


def test_a_worker_applies_a_date_in_the_name_of_whoever_set_it(due, deadline):
    time_passed.send(None)

    assert state(deadline) == OUTDATED
    assert str(impact.last_change(due)).startswith("Became current as set by eddie")


@pytest.mark.parametrize("path", ["questions", "export", "questions/{}"])
def test_with_no_worker_a_date_takes_effect_before_the_api_answers(client, due, deadline, path):
    key = keys.issue(ApiKey(user=roles.create_user("cora", "consumer")))
    response = client.get(f"/api/v1/{path.format(deadline.uid)}", headers={"X-API-Key": key})

    assert response.status_code in (200, 404)
    assert str(deadline.uid) not in response.content.decode()
    assert state(deadline) == OUTDATED


def test_dates_that_fall_due_together_are_applied_in_order(due, eddie):
    earlier = stored(LONGER)
    Edition.objects.filter(pk=earlier.pk).update(current_from=in_days(-1))

    assert bank() == []
    assert impact.last_change(due).previous == earlier


def test_a_date_can_be_cancelled_and_cannot_be_shared(deadline, eddie):
    later = stored(SOONER)
    switching.make_current(later, eddie, in_days(3))
    with pytest.raises(Conflict, match="on that day"):
        switching.make_current(stored(LONGER), eddie, in_days(3))
    switching.cancel_date(later, eddie)

    assert not switching.scheduled(later).exists()
    assert [event.action for event in switching.history(later)] == ["cancelled", "scheduled"]
