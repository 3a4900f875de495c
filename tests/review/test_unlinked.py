"""Imported questions may quote nothing, explain nothing, and name no law."""

import json

import pytest
from django.urls import reverse

from generation.models import QuestionDraft
from regulations.editions import make_current
from regulations.refusals import Conflict, Refused
from review import approvals, authoring, decisions, feed, queue, undoing
from review.filtering import QuestionFilter
from review.imports.planning import plan_import
from review.imports.storing import store
from review.models import Review
from review.questions import Selection
from review.record.extract import Extract
from tests.support.amending import CODE, OUTDATED, SLUG, TO_CONFIRM, edited, state, stored
from tests.support.reviewing import as_shown, bank, reword, seen
from tests.support.work import work

BARE = {
    "question": "How soon must a serious incident be reported?",
    "options": {"A": "Within a week", "B": "Within 72 hours", "C": "Within a month"},
    "correct_answer": "B",
}
SOONER = edited(CODE, "72 hours", "48 hours")


def imported(user, regulation=None, **changes):
    store(plan_import(json.dumps([BARE | changes]).encode(), "old.json", regulation), user)
    return QuestionDraft.objects.get()


@pytest.fixture
def bare(first, eddie):
    return imported(eddie)


@pytest.fixture
def as_rita(client, rita):
    client.force_login(rita)
    return client


def page_of(question, name="question"):
    return reverse(f"review:{name}", args=[question.uid])


def link(client, question, edition, provision):
    sent = {"action": "link", "edition_to_link": edition.uid, "provision": provision}
    reply = client.post(
        page_of(question), sent | {"revision": seen(question).revision}, follow=True
    )
    question.refresh_from_db()
    return reply


def test_the_inbox_and_the_record_say_where_it_came_from_and_that_nothing_proves_it(as_rita, bare):
    page, record = (as_rita.get(page_of(bare, name)).text for name in ("question", "record"))

    assert "Not linked to the law" in page
    assert "Imported from old.json" in page
    assert 'data-opens="improve"' not in page
    assert "imported from old.json by eddie" in record
    assert "It quotes no words of the law." in record
    assert "AI model " not in record.partition("<h3>")[2].partition("</dl>")[0]


def test_its_record_lists_the_exports_that_held_it(as_rita, bare):
    as_rita.post(reverse("review:export"), {"format": "gift"})
    assert "Exports that held it" not in as_rita.get(page_of(bare, "record")).text

    as_rita.post(reverse("review:export") + "?status=pending", {"format": "gift"})
    assert "questions.gift.txt" in as_rita.get(page_of(bare, "record")).text


@pytest.mark.once
def test_it_is_edited_without_explanations_or_evidence(as_rita, bare, rita):
    fields = as_shown(as_rita.get(page_of(bare, "edit")))
    reply = as_rita.post(page_of(bare, "edit"), fields | {"action": "save", "question": "By when?"})
    decisions.accept(seen(bare), rita)

    assert reply.status_code == 302
    assert [(each["question"], each["regulation"]) for each in bank()] == [("By when?", None)]


def test_a_writer_is_not_asked_to_improve_it_without_the_law(bare, rita):
    with pytest.raises(Refused, match="Link this question"):
        decisions.improve(seen(bare), rita, "Harder.")


@pytest.mark.parametrize(
    ("provision", "law", "expected"),
    [
        ("Art. 3(1)", SOONER, OUTDATED),
        ("Article 3 (1)", edited(CODE, "five years", "six years"), TO_CONFIRM),
        ("Article 3", edited(CODE, "five years", "six years"), OUTDATED),
    ],
)
@pytest.mark.once
def test_once_linked_amendments_reach_it_through_later_edits(
    as_rita, bare, first, rita, provision, law, expected
):
    link(as_rita, bare, first, provision)
    reword(bare, rita)
    decisions.accept(seen(bare), rita)
    assert [(each["regulation"], each["evidence"]) for each in bank()] == [(SLUG, [])]

    make_current(stored(law))

    assert state(bare) == expected
    assert as_rita.get(page_of(bare)).status_code == 200
    assert as_rita.get(page_of(bare, "edit")).status_code == 200
    assert len(next(Extract.of_question(bare, rita).records())["amendments"]) == 1


@pytest.mark.once
def test_the_cited_paragraph_is_marked_but_is_not_called_evidence(as_rita, bare, first):
    page = link(as_rita, bare, first, "Article 3(2)").text

    assert "<mark>2. The operator shall keep" in page
    assert "It cites Article 3(2), and quotes nothing" in page
    assert "Evidence: " not in page


@pytest.mark.once
def test_linking_finds_the_quotes_that_its_file_gave(as_rita, first, eddie):
    quotes = ["to the authority within 72 hours", "words that are not there"]
    question = imported(eddie, evidence=[{"quote": quote} for quote in quotes])

    link(as_rita, question, first, "Article 3")

    assert [str(row) for row in question.latest.quotes_in()] == quotes[:1]


@pytest.mark.once
@pytest.mark.parametrize(
    ("provision", "why"),
    [
        ("Article 99", "has no “Article 99”"),
        ("Article 3(7)", "has no “Article 3(7)”"),
        (" ", "Name the"),
    ],
)
def test_a_provision_that_is_not_there_is_refused(as_rita, bare, first, provision, why):
    assert why in link(as_rita, bare, first, provision).text
    assert (bare.provision, bare.latest.number) == (None, 1)


def test_a_link_can_be_undone(as_rita, bare, first, rita):
    link(as_rita, bare, first, "Article 3")
    undoing.undo(Review.objects.get(action="edit"), rita)

    bare.refresh_from_db()
    assert (bare.provision, bare.latest.anchor_or_none()) == (None, None)


def test_the_accepted_wording_stays_in_the_bank_while_its_link_waits(as_rita, bare, first, rita):
    decisions.accept(seen(bare), rita)
    link(as_rita, bare, first, "Article 3(1)")

    make_current(stored(SOONER))

    assert state(bare) == ("outdated", True, "outdated")
    assert as_rita.get(page_of(bare)).status_code == 200


@pytest.mark.once
def test_a_question_in_the_bank_is_not_moved_to_another_provision(as_rita, bare, first, rita):
    link(as_rita, bare, first, "Article 3")
    decisions.accept(seen(bare), rita)

    assert "Withdraw it first" in link(as_rita, bare, first, "Article 6").text


@pytest.mark.once
def test_a_model_improves_a_linked_question(edition, editor, modelserver):
    question = imported(editor)
    authoring.link(seen(question), editor, edition.chunks.get(label="Article 8"))

    decisions.improve(seen(question), editor, "Add explanations.")
    work()

    question.refresh_from_db()
    assert question.latest.number > 2
    assert question.latest.quotes_in()


@pytest.mark.once
def test_only_an_editor_has_a_disputed_question_updated(bare, first, rita, ravi, eddie):
    authoring.link(seen(bare), eddie, first.chunks.get(label="Article 3"))
    approvals.require(first.regulation, 2, eddie)
    decisions.accept(seen(bare), rita)
    decisions.reject(seen(bare), ravi, "No.")

    with pytest.raises(Refused, match="editor"):
        decisions.update(seen(bare), rita)


@pytest.fixture
def stray(first, eddie):
    """Imported for the regulation, though none of its provisions fits."""
    question = imported(eddie, first.regulation, question="Which llama hums?")
    assert question.provision is None
    return question


def test_it_belongs_to_the_regulation_that_it_was_imported_for(as_rita, stray, rita):
    assert queue.Queue(rita, QuestionFilter({"regulation": SLUG}, rita)).items.count() == 1
    decisions.accept(seen(stray), rita)

    (served,) = Selection(regulation=SLUG).all_json()
    assert (served["regulation"], served["edition"]) == (SLUG, None)
    assert [item["question"] for item in feed.since("", 10, SLUG).items] == [served]
    assert "1 of them is linked to no provision" in as_rita.get(reverse("admin:index")).text


def test_its_regulations_two_blind_approvals_hold_for_it(stray, first, eddie, rita, ravi):
    approvals.require(first.regulation, 2, eddie)
    with pytest.raises(Conflict, match="two other people"):
        decisions.accept(seen(stray), eddie)
    opinion = decisions.accept(seen(stray), rita)

    assert bank() == []
    assert opinion not in Review.objects.visible_to(ravi)
    assert [queue.open_to(person).count() for person in (eddie, rita, ravi)] == [0, 0, 1]
    decisions.accept(seen(stray), ravi)
    assert bank()[0]["approved_by"] == ["rita", "ravi"]
    assert (
        next(Extract.of_question(stray, rita).records())["decisions"][-1]["approvals_required"] == 2
    )


@pytest.mark.once
def test_linking_keeps_what_reading_lost_and_asks_for_no_house_style(as_rita, first, eddie):
    gift = b"When is the report due? {=Within 72 hours ~%50%Within 96 hours ~Within a month}"
    store(plan_import(gift, "old.gift"), eddie)
    question = QuestionDraft.objects.get()
    failed = {each.check for each in question.latest.draft().findings if each.failed}

    link(as_rita, question, first, "Article 3")

    assert "lost_on_import" in failed
    assert {each.check for each in question.latest.draft().findings if each.failed} == failed
