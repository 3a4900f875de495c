from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from generation.checks.findings import Concern
from review import approvals, inbox, undoing
from tests.review.dashboard.support import accept, add, add_job, link, reject, visit, words
from tests.support.amending import CODE, edited, stored


def home(client, user):
    return words(visit(client, user, "admin:index"))


@pytest.mark.once
def test_an_empty_site_says_what_to_do_next(client, rita, eddie):
    assert "Ask an editor to upload a law" in home(client, rita)
    assert "Upload a regulation" in home(client, eddie)

    stored(CODE)

    assert "you can write one" in home(client, rita)
    assert "New bank Generate questions" in home(client, eddie)


def test_each_person_is_told_what_they_may_decide(client, first, rita, ravi, eddie):
    approvals.require(first.regulation, 2, eddie)
    add(first)
    inbox.open_items().filter(question=add(first)).update(assignee=rita)
    accept(add(first), rita)
    accept(disputed := add(first, question="Who is right?"), rita)
    reject(disputed, ravi)

    ritas, ravis, eddies = (home(client, user) for user in (rita, ravi, eddie))

    assert "2 questions waiting for you Open the inbox Assigned to you 1" in ritas
    assert "2 questions waiting for you 1 of them needs a second opinion." in ravis
    assert "3 questions waiting for you" in eddies
    assert "Reviewers disagree 1" in eddies
    assert "disagree" not in ritas + ravis
    address = link(visit(client, eddie, "admin:index"), "Reviewers disagree")
    assert "Who is right?" in client.get(address, follow=True).text


def test_todays_count_is_of_ones_own_decisions_that_stand(client, first, rita, ravi):
    accept(add(first), rita)
    accept(add(first), rita, batch=uuid4())
    reject(add(first), rita)
    undoing.undo(accept(add(first), rita), rita)
    accept(add(first), ravi)

    page = home(client, rita)

    assert "Today you made 3 decisions: 1 accepted, 1 accepted in bulk, 1 rejected." in page
    assert "All questions 3 accepted questions" in page


@pytest.mark.once
def test_the_latest_run_shows_what_became_of_its_questions(client, first, rita):
    add(first, job=add_job(first, "9"))
    job = add_job(first, "1.25", status="running")
    accept(add(first, job=job), rita)
    add(first, job=job)
    add(first, job=job, fault=("judge", Concern.QUALITY))
    add_job(first, kind="improve")

    page = home(client, rita)

    assert "1 of 1 passage done · cost $1.25" in page
    assert "1 pending 1 accepted 1 discarded" in page
    assert "No worker is running" in page

    add_job(first, kind="translate")
    assert "1 of 1 question done" in home(client, rita)


@pytest.mark.once
def test_an_editor_is_told_of_stalled_runs_and_staged_texts(client, first, rita, eddie):
    now = timezone.now()
    add_job(first, status="failed", message="Long ago.", finished_at=now - timedelta(days=8))
    add_job(first, status="failed", message="No such model.", finished_at=now)
    add_job(first, status="paused", message="The budget is spent.")
    stored(edited(CODE, "72 hours", "48 hours"))

    ritas, eddies = home(client, rita), home(client, eddie)

    for news in ("No such model.", "The budget is spent.", "A new text of"):
        assert news in eddies
        assert news not in ritas
    assert "Long ago." not in eddies
