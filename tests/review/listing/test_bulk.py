"""Bulk actions, through their pages."""

import pytest

from generation.models import AgentRun, Job, QuestionDraft
from regulations.editions import make_current
from review import approvals, bulk, decisions, tags
from review.models import Review, Tag
from review.pages.listing.bulk_forms import AcceptForm
from tests.support.amending import CODE, ask, edited, stored
from tests.support.listing import BULK, LIST, assignees, statuses
from tests.support.reviewing import bank, reword, seen


@pytest.fixture(autouse=True)
def _signed_in(client, rita):
    client.force_login(rita)


def ticks(client):
    return [row.token for row in client.get(LIST).context["rows"]]


def act(client, action, tokens, **fields):
    data = {"action": action, "seen": tokens, "confirmed": 1, **fields}
    return client.post(BULK, data, follow=True)


def skipped(response):
    return {each: why for why, _, questions in response.context["groups"] for each in questions}


@pytest.mark.once
def test_an_acceptance_is_confirmed_first_and_is_on_record_as_bulk(client, three):
    asked = client.post(BULK, {"action": "accept", "seen": ticks(client)[:2]})
    assert "Accept 2 questions" in asked.text
    assert not Review.objects.exists()

    response = act(client, "accept", asked.context["tokens"], comment="Read on paper.")
    assert "Accepted 2 questions." in response.text
    assert statuses(three) == ["accepted", "accepted", "pending"]
    one, other = Review.objects.all()
    assert one.batch == other.batch is not None
    assert (str(one), one.comment) == ("Accepted in bulk by rita", "Read on paper.")


@pytest.mark.once
def test_what_changed_since_it_was_seen_is_skipped_and_reported(client, three, ravi):
    tokens = ticks(client)
    reword(three[0], ravi)
    decisions.accept(seen(three[1]), ravi)

    response = act(client, "reject", tokens, reason="trivial")
    assert skipped(response) == dict.fromkeys(three[:2], bulk.CHANGED)
    assert statuses(three) == ["pending", "accepted", "rejected"]


def test_all_that_match_leaves_out_wordings_later_than_the_list(client, three, law, ravi):
    other = ask(law, "Article 5", "the fee", stem="Who pays?")
    newest = client.get(f"{LIST}?q=about").context["newest"]
    reword(three[0], ravi, "What about this?")
    late = ask(law, "Article 4", "50 knots")

    asked = client.post(f"{BULK}?q=about", {"action": "accept", "all": newest})
    assert [row.question for row in asked.context["rows"]] == three[1:]
    assert skipped(act(client, "accept", asked.context["tokens"])).keys() == {three[0], late}
    assert statuses([*three, other]) == ["pending", "accepted", "accepted", "pending"]


def test_sending_it_twice_decides_once(client, three):
    tokens = ticks(client)
    act(client, "accept", tokens)
    assert len(skipped(act(client, "accept", tokens))) == Review.objects.count() == 3


@pytest.mark.once
def test_two_approvals_still_hold(client, three, law, rita, ravi, eddie):
    approvals.require(law.regulation, 2, eddie)
    reword(three[0], rita)

    response = act(client, "accept", ticks(client))
    assert "Your opinion on 2 questions is recorded" in response.text
    assert "You edited this question" in skipped(response)[three[0]]
    assert "You have given your opinion" in skipped(act(client, "accept", ticks(client)))[three[1]]
    assert bank() == []

    decisions.reject(seen(three[2]), ravi, "", "trivial")
    client.force_login(eddie)
    assert "reviewers disagree" in skipped(act(client, "accept", ticks(client)))[three[2]]
    assert statuses(three) == ["pending", "accepted", "pending"]


@pytest.mark.once
def test_what_needs_reading_is_not_accepted_in_bulk(client, three, law, rita):
    decisions.reject(seen(three[0]), rita, "", "trivial")
    make_current(stored(edited(CODE, "five years", "six years")))
    run = AgentRun.objects.create(config={}, concurrency=1, edition=law)
    job = Job.objects.create(run=run, ordinal=0, input={})
    QuestionDraft.objects.filter(pk=three[2].pk).update(awaited_job=job)

    reasons = skipped(act(client, "accept", ticks(client)))
    for question, cause in zip(three, ("rejected", "amendment", "being improved"), strict=True):
        assert cause in reasons[question]
    assert bank() == []


@pytest.mark.once
def test_a_rejection_needs_a_reason_and_keeps_what_was_typed(client, three):
    tokens = ticks(client)
    response = act(client, "reject", tokens, comment="All about <trivia>.")
    assert response.status_code == 400
    assert "All about &lt;trivia&gt;." in response.text
    assert "Give a reason" in act(client, "reject", tokens, reason="other").text
    assert statuses(three) == ["pending"] * 3


@pytest.mark.once
def test_rejecting_what_is_in_the_bank_is_announced(client, three, rita):
    decisions.accept(seen(three[0]), rita)
    asked = client.post(BULK, {"action": "reject", "seen": ticks(client)})
    assert "1 of those below is in use, and will be withdrawn." in asked.text


@pytest.mark.once
def test_a_rejection_skips_a_question_that_would_stay_in_the_bank(three, rita):
    question = three[0]
    decisions.accept(seen(question), rita)
    reword(question, rita)
    report = bulk.reject([seen(question)], rita, "", "trivial")

    assert (report.done, len(bank())) == ([], 1)
    assert "An earlier revision is in the bank" in report.skipped[question.pk]


def test_a_choice_that_cannot_be_acted_on_is_refused(client, three, monkeypatch):
    monkeypatch.setattr(AcceptForm, "limit", 2)
    cases = {
        "Tick at least one": {},
        "at most 2 at once": {"seen": ticks(client)},
        "That is 3 questions": {"all": 10**9},
        "could not be read": {"seen": "1:x"},
        "does not exist": {"seen": "999999:1:pending"},
        "Choose one of these actions": {"action": "delete"},
    }
    for cause, data in cases.items():
        response = client.post(BULK, {"action": "accept", "confirmed": 1, **data}, follow=True)
        assert cause in response.text
    assert not Review.objects.exists()


def test_a_bulk_decision_is_undone_as_a_whole_by_its_maker(client, three, rita, ravi):
    (batch,) = act(client, "accept", ticks(client)).context["batches"]
    address = f"{BULK}{batch.id}/undo/"
    decisions.withdraw(seen(three[2]), ravi, "", "trivial")
    client.force_login(ravi)
    assert client.get(LIST).context["batches"] == []
    assert "Only the person who made one" in client.post(address, follow=True).text

    client.force_login(rita)
    assert "a later decision" in skipped(client.post(address))[three[2]]
    assert statuses(three) == ["pending", "pending", "retired"]
    assert bank() == []
    assert Review.objects.filter(batch=batch.id).count() == 3 + 2


def test_undoing_twice_adds_nothing(client, three, rita):
    address = f"{BULK}{bulk.reject([seen(three[0])], rita, 'Dull.').batch}/undo/"
    assert client.post(address, follow=True).context["batches"] == []
    assert "already been undone" in client.post(address, follow=True).text
    assert Review.objects.count() == 2


def test_tags_are_added_and_removed_whatever_their_case(client, three):
    tags.set_tags(three[0], "Exam")
    tokens = ticks(client)
    assert "Tagged 2 questions." in act(client, "tag", tokens[:2], tags="exam, fees").text
    assert [[tag.name for tag in each.tags.all()] for each in three] == [["Exam", "fees"]] * 2 + [
        []
    ]

    assert "There is no tag “exma”" in act(client, "untag", tokens, tags="exma").text
    assert "Name at least one tag" in act(client, "tag", tokens, tags=",").text
    assert "Untagged 2 questions." in act(client, "untag", tokens, tags="FEES").text
    assert [tag.name for tag in Tag.objects.all()] == ["Exam"]


@pytest.mark.once
def test_an_editor_assigns_and_a_reviewer_does_not(client, three, eddie, ravi):
    decisions.accept(seen(three[2]), ravi)
    assert act(client, "assign", ticks(client), assignee="ravi").status_code == 403

    client.force_login(eddie)
    assert "not waiting" in skipped(act(client, "assign", ticks(client), assignee="ravi"))[three[2]]
    act(client, "assign", ticks(client)[:1], assignee=":nobody")
    assert assignees(three[:2]) == [None, "ravi"]
