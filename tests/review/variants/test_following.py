from dataclasses import replace

import pytest

from regulations.refusals import Conflict, Refused
from review import approvals, assigning, bulk, decisions, feed, inbox, queue, undoing
from review.questions import question_json
from review.variants import standing
from tests.review.variants.support import (
    FLAGGED,
    HELD_BACK,
    IN_USE,
    WAITING,
    beside_original,
    change,
    flags,
    other_key,
)
from tests.support.amending import state
from tests.support.reviewing import reword, seen
from tests.support.variants import a_variant


def changes_since(cursor):
    return [each["change"] for each in feed.since(cursor, 50, language="de").items]


def test_the_json_names_the_original_and_whether_the_text_is_official(original, variant):
    french = a_variant(original, "fr")
    own, official, unofficial = (question_json(q, q.latest) for q in (original, variant, french))

    assert (official["variant_of"], official["translation"]) == (own["id"], "official")
    assert unofficial["translation"] == "unofficial"
    assert official["option_ids"] == own["option_ids"]
    assert not {"variant_of", "translation"} & own.keys()


def test_one_approval_is_enough_and_is_not_the_editors(first, original, german, ravi, eddie):
    approvals.require(first.regulation, 2, eddie)
    assigning.add_rule(ravi, language="de")
    variant = a_variant(original)
    assert queue.open_to(ravi).get().assignee == ravi
    reword(variant, ravi, "Was gilt binnen 72 Stunden?")

    assert not queue.open_to(ravi).exists()
    assert queue.open_to(eddie).get().assignee is None
    decisions.accept(seen(variant), eddie)
    assert state(variant) == IN_USE
    assert not variant.latest.findings.filter(name="duplicate").exists()


def test_an_edit_cannot_change_the_key_or_the_order(variant, ravi):
    options = variant.latest.draft().question.options
    for changes in (other_key(variant), {"options": options[::-1]}, {"options": options[:3]}):
        with pytest.raises(Refused, match="edit the original"):
            change(variant, ravi, **changes)


def test_a_reworded_original_flags_it_until_it_is_confirmed(original, variant, rita, ravi):
    change(original, rita, accept=False, stem="When is a report due?")
    assert state(variant) == IN_USE

    cursor = feed.since("", 50).cursor
    decisions.accept(seen(original), rita)
    assert (state(variant), flags(variant)) == (FLAGGED, ["original_changed"])
    assert changes_since(cursor) == ["updated"]

    cursor = feed.since("", 50).cursor
    confirmation = decisions.confirm(beside_original(variant), ravi)
    assert (state(variant), flags(variant)) == (IN_USE, [])
    assert changes_since(cursor) == ["updated"]
    assert decisions.confirm(beside_original(variant), ravi) == confirmation

    undoing.undo(confirmation, ravi)
    assert state(variant) == FLAGGED
    assert standing.source_of(variant.live).number == 1


@pytest.mark.once
def test_another_key_takes_it_out_and_undoing_brings_it_back(original, variant, rita, ravi):
    cursor = feed.since("", 50).cursor
    acceptance = change(original, rita, **other_key(original))

    assert state(variant) == HELD_BACK
    assert changes_since(cursor) == ["withdrawn"]
    for decide in (decisions.confirm, decisions.accept):
        with pytest.raises(Conflict, match="same key"):
            decide(beside_original(variant), ravi)
    undoing.undo(acceptance, rita)
    assert state(variant) == IN_USE


@pytest.mark.once
def test_an_option_reworded_under_its_id_takes_it_out_until_confirmed(original, variant, rita):
    first, key, *rest = original.latest.draft().question.options
    change(original, rita, options=(first, replace(key, text="three days"), *rest))
    assert state(variant) == HELD_BACK

    decisions.confirm(beside_original(variant), rita)
    assert state(variant) == IN_USE


@pytest.mark.once
def test_it_leaves_and_returns_with_its_original(original, variant, rita):
    french = a_variant(original, "fr")
    withdrawal = decisions.withdraw(seen(original), rita, "Not needed.")
    assert state(variant) == state(french) == ("retired", False, None)
    with pytest.raises(Conflict, match="not in the bank"):
        decisions.accept(seen(french), rita)

    undoing.undo(withdrawal, rita)
    assert (state(variant), state(french)) == (IN_USE, WAITING)

    decisions.reject(seen(original), rita, "Misleading.")
    change(original, rita, stem="When is a report due?")
    assert state(variant) == HELD_BACK
    assert state(french) == ("pending", False, "original_changed")


def test_a_reviewers_refusal_outlasts_the_originals_return(original, variant, rita, ravi):
    rejection = decisions.reject(seen(variant), ravi, "Clumsy.")
    withdrawal = decisions.withdraw(seen(original), rita, "Not needed.")
    undoing.undo(withdrawal, rita)
    assert state(variant) == ("rejected", False, None)

    decisions.withdraw(seen(original), rita, "Not needed after all.")
    entries = variant.bank_changes.count()
    undoing.undo(rejection, ravi)
    assert state(variant) == ("retired", False, None)
    assert variant.bank_changes.count() == entries


@pytest.mark.once
def test_it_is_not_accepted_against_an_original_that_nobody_saw(original, pending, rita, ravi):
    opened = beside_original(pending)
    change(original, rita, stem="When is a report due?")

    for as_seen in (opened, seen(pending)):
        with pytest.raises(Conflict, match="original has changed"):
            decisions.accept(as_seen, ravi)
    assert "original has changed" in bulk.accept([seen(pending)], ravi).skipped[pending.pk]
    decisions.accept(beside_original(pending), ravi)
    assert (state(pending), flags(pending)) == (IN_USE, [])


@pytest.mark.once
def test_bulk_acceptance_and_its_undoing(pending, ravi):
    report = bulk.accept([seen(pending)], ravi)
    assert state(pending) == IN_USE

    bulk.undo(report.batch, ravi)
    assert state(pending) == WAITING


@pytest.mark.once
def test_rejecting_an_edit_leaves_the_flagged_wording_to_be_confirmed(original, variant, rita):
    change(original, rita, stem="When is a report due?")
    reword(variant, rita, "Wann ist zu melden?")
    decisions.reject(seen(variant), rita, "Worse.")

    assert state(variant) == ("rejected", True, "original_changed")
    assert inbox.waiting().get().revision.number == 1
