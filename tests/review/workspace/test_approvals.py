import pytest

from quizsite.accounts import roles
from regulations.refusals import Conflict
from review import approvals, decisions, queue, undoing
from review.amendments.switching import make_current
from review.insights.agreement import agreement
from review.insights.scope import Scope
from review.models import Review
from tests.support.amending import CODE, edited, state, stored
from tests.support.reviewing import bank, reword, seen
from tests.support.work import generate

pytestmark = pytest.mark.usefixtures("two_approvals")


def waits_for(*people):
    return [each.username for each in people if queue.open_to(each).exists()]


@pytest.mark.once
def test_the_second_approval_puts_it_in_the_bank_under_both_names(pending, rita, ravi):
    decisions.accept(seen(pending), rita)
    assert (bank(), waits_for(rita, ravi)) == ([], ["ravi"])
    with pytest.raises(Conflict, match="second reviewer"):
        decisions.accept(seen(pending), rita)

    decisions.accept(seen(pending), ravi)
    assert [served["approved_by"] for served in bank()] == [["rita", "ravi"]]


def test_two_rejections_close_it(pending, rita, ravi):
    decisions.reject(seen(pending), rita, "", "trivial")
    assert state(pending) == ("pending", False, "new")
    decisions.reject(seen(pending), ravi, "", "unclear")
    assert state(pending) == ("rejected", False, None)


def test_the_second_reviewer_gets_the_same_page_whatever_the_first_thought(
    client, pending, rita, ravi
):
    def page():
        client.force_login(ravi)
        client.cookies["csrftoken"] = "a" * 32
        html = client.get("/admin/inbox/", follow=True).text
        return [line for line in html.splitlines() if "csrfmiddlewaretoken" not in line]

    before = page()
    approval = decisions.accept(seen(pending), rita, "Sound.")
    after_approval = page()
    undoing.undo(approval, rita)
    decisions.reject(seen(pending), rita, "Unsound.")

    assert before == after_approval == page()
    assert not Review.objects.visible_to(ravi).exists()
    assert Review.objects.visible_to(rita).count() == 3


@pytest.mark.once
def test_an_undone_second_approval_does_not_give_the_first_away(pending, rita, ravi, eddie):
    decisions.accept(seen(pending), rita)
    undoing.undo(decisions.accept(seen(pending), ravi), ravi)

    assert not Review.objects.visible_to(eddie).exists()


@pytest.mark.once
def test_whoever_edited_it_cannot_approve_it_even_after_a_later_edit(pending, rita, ravi, eddie):
    reword(pending, rita)
    reword(pending, ravi, "When is a report due?")

    assert waits_for(rita, ravi, eddie) == ["eddie"]
    for author in (rita, ravi):
        with pytest.raises(Conflict, match="You edited"):
            decisions.accept(seen(pending), author)


@pytest.mark.once
def test_an_edit_needs_both_approvals_again(pending, rita, ravi, eddie):
    decisions.accept(seen(pending), rita)
    reword(pending, eddie)

    assert decisions.accept(seen(pending), ravi).action == "approve"
    assert bank() == []


@pytest.mark.parametrize(("ruling", "status"), [("accept", "accepted"), ("reject", "rejected")])
def test_a_disagreement_goes_to_an_editor(client, pending, rita, ravi, eddie, ruling, status):
    rosa = roles.create_user("rosa", "reviewer")
    decisions.accept(seen(pending), rita, "Sound.")
    decisions.reject(seen(pending), ravi, "Unsound.")
    assert waits_for(rita, ravi, rosa, eddie) == ["eddie"]
    with pytest.raises(Conflict, match="editor"):
        decisions.accept(seen(pending), rosa)

    client.force_login(eddie)
    page = client.get("/admin/inbox/", follow=True).text
    assert all(words in page for words in ("Reviewers disagree", "Sound.", "Unsound."))
    assert decisions.decide(ruling, seen(pending), eddie, "Settled.").is_ruling
    assert state(pending)[0] == status


@pytest.mark.once
def test_an_editor_cannot_turn_their_own_approval_into_two(pending, ravi, eddie):
    decisions.accept(seen(pending), eddie)
    decisions.reject(seen(pending), ravi, "No.")

    with pytest.raises(Conflict, match="needs a second"):
        decisions.accept(seen(pending), eddie)


@pytest.mark.once
def test_dissent_cannot_be_undone_since_it_shows_the_first_opinion(pending, rita, ravi):
    decisions.reject(seen(pending), rita, "No.")
    dissent = decisions.accept(seen(pending), ravi)

    with pytest.raises(Conflict, match="cannot be undone"):
        undoing.undo(dissent, ravi)


@pytest.mark.once
def test_an_edit_that_showed_the_first_opinion_cannot_be_undone(pending, rita, ravi):
    decisions.reject(seen(pending), rita, "No.")
    reword(pending, ravi)

    with pytest.raises(Conflict, match="cannot be undone"):
        undoing.undo(undoing.last_decision(ravi), ravi)


@pytest.mark.once
def test_only_an_editor_rewords_what_is_disputed(pending, rita, ravi, eddie):
    decisions.accept(seen(pending), rita)
    decisions.reject(seen(pending), ravi, "No.")

    with pytest.raises(Conflict, match="an editor decides"):
        reword(pending, rita)
    with pytest.raises(Conflict, match="an editor decides"):
        decisions.improve(seen(pending), ravi, "Clearer.")
    reword(pending, eddie)
    assert waits_for(rita, ravi, eddie) == ["rita", "ravi"]


@pytest.mark.once
def test_a_second_verdict_given_again_is_no_blind_review(pending, rita, ravi):
    decisions.accept(seen(pending), rita)
    acceptance = decisions.accept(seen(pending), ravi)
    assert [pair.total for pair in agreement(Scope())] == [1]

    undoing.undo(acceptance, ravi)
    decisions.reject(seen(pending), ravi, "No.")
    assert agreement(Scope()) == []


def test_dropping_the_rule_shows_the_first_opinion(first, pending, rita, ravi, eddie):
    objection = decisions.reject(seen(pending), rita, "No.")
    approvals.require(first.regulation, 1, eddie)

    assert list(Review.objects.visible_to(ravi)) == [objection]


def test_one_person_can_take_a_question_out_of_the_bank(pending, rita, ravi):
    for person in (rita, ravi):
        decisions.accept(seen(pending), person)
    decisions.reject(seen(pending), rita, "", "wrong_key")

    assert bank() == []


@pytest.mark.once
def test_an_opinion_lapses_when_an_amendment_touches_the_question(pending, rita, ravi, eddie):
    decisions.accept(seen(pending), rita)
    make_current(stored(edited(CODE, "injures a person", "injures two people")), eddie)

    assert decisions.accept(seen(pending), ravi).action == "approve"
    assert waits_for(rita, ravi) == ["rita"]


def test_dropping_the_rule_lets_the_first_reviewer_finish(first, pending, rita, eddie):
    decisions.accept(seen(pending), rita)
    approvals.require(first.regulation, 1, eddie)

    assert waits_for(rita) == ["rita"]
    decisions.accept(seen(pending), rita)
    assert [served["approved_by"] for served in bank()] == [["rita"]]


@pytest.mark.once
def test_nothing_is_accepted_automatically(edition, eddie, modelserver, settings):
    settings.AUTO_ACCEPT_VALID = True
    approvals.require(edition.regulation, 2, eddie)
    generate(edition, "Article 7")

    assert (bank(), queue.open_to(eddie).count()) == ([], 2)
