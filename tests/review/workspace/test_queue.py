from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connections
from django.utils import timezone

from quizsite.accounts import roles
from review import decisions, queue
from review.filtering import QuestionFilter
from review.models import InboxItem
from tests.support.amending import ask
from tests.support.reviewing import seen


def queue_of(user, **wanted):
    return queue.Queue(user, QuestionFilter(wanted, user))


@pytest.fixture
def four(first):
    """Written in turns on two provisions."""
    places = [("Article 3", "72 hours"), ("Article 6", "green"), ("Article 3", "five years")]
    return [ask(first, label, quote) for label, quote in [*places, ("Article 6", "dawn")]]


def work_through(own):
    order, question = [], None
    while item := own.hand_out(question):
        order.append(question := item.question)
        decisions.accept(seen(question), own.user)
    return order


def test_questions_on_one_provision_come_together(four, rita):
    assert work_through(queue_of(rita)) == [four[0], four[2], four[1], four[3]]


def test_a_second_reviewer_starts_on_another_provision_and_never_gets_a_held_one(four, rita, ravi):
    assert queue_of(rita).hand_out().question == four[0]
    assert work_through(queue_of(ravi)) == [four[1], four[3], four[2]]


def test_a_hold_ends_when_its_page_stops_renewing_it(pending, rita, ravi, client, monkeypatch):
    start = timezone.now()
    queue_of(rita).hand_out()
    client.force_login(rita)

    monkeypatch.setattr(timezone, "now", lambda: start + queue.HOLD * 0.9)
    client.post(f"/admin/inbox/{pending.uid}/hold/")
    monkeypatch.setattr(timezone, "now", lambda: start + queue.HOLD * 1.5)
    assert queue_of(ravi).hand_out() is None
    monkeypatch.setattr(timezone, "now", lambda: start + queue.HOLD * 2)
    assert queue_of(ravi).hand_out().question == pending


def test_a_skipped_question_is_free_for_others_and_comes_back_last(four, rita, ravi):
    own = queue_of(rita)
    own.skip(own.hand_out())
    assert own.hand_out(four[0]).question == four[2]
    assert queue_of(ravi, provision="Article 3").hand_out().question == four[0]

    queue.release(ravi)
    assert work_through(own) == [four[2], four[1], four[3], four[0]]


def test_what_is_assigned_to_someone_else_is_left_to_them_while_they_are_active(
    pending, rita, ravi
):
    InboxItem.objects.update(assignee=ravi)
    assert queue_of(rita).hand_out() is None
    assert queue_of(rita, assignee="ravi").hand_out().question == pending

    ravi.is_active = False
    ravi.save()
    assert queue_of(rita).hand_out().question == pending


def test_people_who_ask_at_the_same_moment_get_different_questions(worker_db, four):
    people = [roles.create_user(f"reviewer{number}", "reviewer") for number in range(4)]
    together = Barrier(len(people))

    def take(user):
        try:
            own = queue_of(user)
            together.wait()
            return own.hand_out().question
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(people)) as pool:
        assert set(pool.map(take, people)) == set(four)
