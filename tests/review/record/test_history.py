"""What one question's record says."""

from uuid import uuid4

import pytest
from django.urls import reverse

from generation.models import AgentCall, QuestionDraft
from review import approvals, decisions, own_answers, undoing
from review.amendments import switching
from review.models import Review
from tests.review.record.reading import csv_rows, page_text, record_of, signed_in
from tests.support.amending import CODE, edited, stored
from tests.support.banks import QUOTE, add_question
from tests.support.questions import EXAMPLES
from tests.support.replies import NOTHING, by_role, refined, written
from tests.support.reviewing import reword, seen
from tests.support.work import generate


def marks(record, *keys):
    return [tuple(decision[key] for key in keys) for decision in record["decisions"]]


@pytest.mark.once
def test_it_gives_the_source_the_evidence_and_who_accepted_it(pending, first, rita):
    review = decisions.accept(seen(pending), rita, "Checked against the gazette.")
    text = page_text(pending, rita)

    assert f"Approved by rita, {review.created_at:%-d %b %Y, %H:%M:%S} UTC" in text
    for fact in (first.sha256, "first.json", "Article 3(1)", "Checked against the gazette."):
        assert fact in text
    assert record_of(pending, rita)["revisions"][0]["evidence"] == [
        {
            "edition": str(first.uid),
            "pinpoint": "Article 3(1)",
            "quote": "to the authority within 72 hours",
        }
    ]


@pytest.mark.once
def test_an_edit_is_compared_with_the_wording_that_it_was_made_from(pending, rita):
    decisions.accept(seen(pending), rita)
    reword(pending, rita, "A slip?")
    undone = undoing.undo(Review.objects.last(), rita)
    reword(pending, rita, "By when?")
    record = record_of(pending, rita)

    assert [(each["based_on"], each["undone_by"]) for each in record["revisions"]] == [
        (None, None),
        (1, undone.pk),
        (1, None),
    ]
    assert [each["label"] for each in record["revisions"][2]["differences"]] == ["Question"]
    assert "Revision 1 is in use. Revision 3 is pending." in page_text(pending, rita)


@pytest.mark.once
def test_bulk_and_undone_decisions_are_marked(pending, rita):
    accepted = decisions.accept(seen(pending), rita, batch=(batch := uuid4()))
    undone = undoing.undo(accepted, rita)
    decisions.reject(seen(pending), rita, "", "trivial")
    record, text = record_of(pending, rita), page_text(pending, rita)

    assert marks(record, "action", "bulk", "undoes", "undone_by") == [
        ("accept", str(batch), None, undone.pk),
        ("undo", str(batch), accepted.pk, None),
        ("reject", None, None, None),
    ]
    assert f"Accepted In bulk Undone by entry {undone.pk}" in text
    assert "Not worth asking." in text
    assert "Approved by" not in text
    assert record["bank_periods"][0]["left_at"]


def test_opinions_and_rulings_are_marked_with_the_rule_in_force(pending, first, rita, ravi, eddie):
    reword(pending, rita)
    undoing.undo(Review.objects.last(), rita)
    approvals.require(first.regulation, 2, eddie)
    decisions.reject(seen(pending), rita, "Too easy.")
    decisions.accept(seen(pending), ravi)
    decisions.accept(seen(pending), eddie)
    approvals.require(first.regulation, 1, eddie)
    text = page_text(pending, rita)

    assert marks(record_of(pending, rita), "by", "opinion", "ruling", "approvals_required") == [
        ("rita", None, False, 1),
        ("rita", None, False, 1),
        ("rita", "first", False, 2),
        ("ravi", "second", False, 2),
        ("eddie", None, True, 2),
    ]
    approved_by = text.partition("Approved by")[2].partition("Time in the bank")[0]
    assert [name for name in ("rita", "ravi", "eddie") if name in approved_by] == ["ravi", "eddie"]
    assert "Rejection proposed First opinion" in text
    assert "Accepted Ruling" in text


def test_an_answer_given_before_the_key_goes_with_the_decision(pending, rita):
    own_answers.give(pending.latest, rita, pending.latest.content["option_ids"]["A"])
    decisions.accept(seen(pending), rita)

    assert "answered “24 hours” and scored 0%" in page_text(pending, rita)


@pytest.mark.once
def test_amendments_show_their_effects_and_both_hashes(pending, first, rita, eddie):
    decisions.accept(seen(pending), rita)
    switching.make_current(second := stored(edited(CODE, "five years", "six years")), eddie)
    assert "has yet to confirm it" in page_text(pending, rita)
    confirmed = decisions.confirm(seen(pending), rita)
    switching.make_current(third := stored(edited(CODE, "72 hours", "48 hours")), eddie)
    record, text = record_of(pending, rita), page_text(pending, rita)

    assert [(each["outcome"], each["confirmed_by"]) for each in record["amendments"]] == [
        ("to_confirm", confirmed.pk),
        ("outdated", None),
    ]
    assert all(each.sha256 in text for each in (first, second, third))
    assert "Made current by eddie" in text
    assert "within 7248 hours" in text
    assert [(row["Event"], row["Source SHA-256"]) for row in csv_rows(rita)] == [
        ("Drafted", first.sha256),
        ("Accepted", first.sha256),
        ("To be confirmed", second.sha256),
        ("Confirmed for the new text", second.sha256),
        ("Outdated", third.sha256),
    ]


@pytest.mark.parametrize("conceptual", [None, NOTHING])
def test_each_revision_names_its_own_models_and_prompts(edition, modelserver, reviewer, conceptual):
    modelserver.script = by_role(
        conceptual=conceptual,
        practical=written(evidence=[QUOTE], question="Under Article 8, how soon?"),
        refiner=refined(evidence=[QUOTE], question="By when is a report due?"),
    )
    generate(edition, "Article 8")
    question = QuestionDraft.objects.get(latest__generator="practical")
    revisions = record_of(question, reviewer)["revisions"]
    calls = [[call["role"] for call in each["model_calls"]] for each in revisions]

    assert QuestionDraft.objects.count() == (1 if conceptual else 2)
    assert calls == [["writer"], ["refiner", "validator", "judge"]]
    writer = AgentCall.objects.get(role="practical")
    assert f"{writer.model}{writer.prompt_version}" in page_text(question, reviewer)


def test_each_of_the_nine_types_is_printed_with_its_answer(first, rita):
    answers = {
        "multiple_choice": "72 hours Key",
        "multiple_answer": "importer Key",
        "true_false": "True Key",
        "fill_in_blank": "the authority",
        "multiple_blanks": "seventy-two",
        "multiple_dropdowns": "operator Key",
        "numerical": "72 - 30",
        "numerical_range": "72 - 30",
        "essay": "Gives the period",
    }
    for kind in EXAMPLES:
        question = add_question(first, kind, "Article 3", quote=None)
        assert answers[kind] in page_text(question, rita)
        assert answers[kind].replace("Key", "").strip() in csv_rows(rita, type=kind)[0]["Answer"]


def test_an_unknown_question_or_format_is_refused(pending, rita):
    client = signed_in(rita)
    refused = client.get(reverse("review:record", args=[pending.uid]), {"format": "pdf"})

    assert (refused.status_code, "There is no format “pdf”" in refused.text) == (400, True)
    assert client.get(reverse("review:record", args=[uuid4()])).status_code == 404
