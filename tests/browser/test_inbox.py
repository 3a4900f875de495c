"""The inbox, by keyboard."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from quizsite.accounts import roles
from review.models import Review
from tests.support.banks import add_question
from tests.support.questions import EXAMPLES
from tests.support.reviewing import bank, reword

INBOX = "/admin/inbox/"


@pytest.fixture
def add_cases(edition):
    def add(count):
        kinds = [*EXAMPLES] * 3
        return [
            add_question(edition, kind, question=f"Case {number}. {EXAMPLES[kind]['question']}")
            for number, kind in enumerate(kinds[:count], 1)
        ]

    return add


def shows(page, number):
    expect(page.locator(".qs-stem")).to_contain_text(f"Case {number}.")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def has_preview(page):
    expect(page.locator("[data-has-preview]")).to_be_attached()


@pytest.mark.once
def test_twenty_questions_by_keyboard_alone(add_cases, reviewer, page_of, modelserver):
    add_cases(20)
    page = page_of(reviewer)
    page.goto(INBOX)
    expect(page.locator(".qs-counter")).to_contain_text("20 left")
    expect(page.locator("mark")).to_be_in_viewport()
    press(page, "?")
    expect(page.get_by_role("dialog")).to_contain_text("Undo your last decision")
    press(page, "a", "Escape", "d")
    expect(page.get_by_text("Conceptual writer, openai:x")).to_be_visible()

    press(page, "s")
    shows(page, 2)
    press(page, "r", "4")
    page.keyboard.type("Any answer is as easy")
    press(page, "Enter")
    shows(page, 3)
    press(page, "i")
    page.keyboard.type("Use a scenario")
    press(page, "Enter")
    shows(page, 4)
    press(page, "a")
    shows(page, 5)
    press(page, "u")
    shows(page, 4)
    press(page, "e")
    page.wait_for_url("**/edit/")
    expect(page.locator("[name=question]")).to_be_focused()
    press(page, "Control+Home", "End")
    page.keyboard.type(" Name it.")
    press(page, "Control+Enter")
    for number in [*range(5, 21), 1]:
        shows(page, number)
        page.wait_for_load_state()
        press(page, "a")
    expect(page.get_by_role("heading", name="Nothing is waiting")).to_be_visible()

    actions = Counter(Review.objects.values_list("action", flat=True))
    assert actions == {"accept": 19, "reject": 1, "improve": 1, "undo": 1, "edit": 1}
    rejection = Review.objects.get(action="reject")
    assert (rejection.reason, rejection.comment) == ("guessable", "Any answer is as easy")
    assert Counter(served["revision"] for served in bank()) == {1: 17, 2: 1}


def test_two_reviewers_at_once(add_cases, reviewer, page_of):
    cases = add_cases(5)
    ravi = roles.create_user("ravi", "reviewer")
    hers, his = page_of(reviewer), page_of(ravi)
    hers.goto(INBOX)
    has_preview(hers)
    his.goto(INBOX)
    shows(hers, 1)
    shows(his, 2)

    # Her preview is of the question that he has since been handed.
    press(hers, "a")
    shows(hers, 3)
    press(his, "a")
    shows(his, 4)

    press(hers, "r", "7")
    hers.keyboard.type("Say which report")
    reword(cases[2], ravi, "Case 3. A first report is due within three days.")
    press(hers, "Enter")
    expect(hers.get_by_role("alert")).to_contain_text("Nothing was decided")
    expect(hers.locator("ins")).to_contain_text("first")
    expect(hers.get_by_role("textbox", name="In your own words")).to_have_value("Say which report")
    press(hers, "Enter")
    shows(hers, 5)

    press(his, "a")
    expect(his.get_by_text("Other reviewers have the last one open")).to_be_visible()
    assert [(r.reviewer_name, r.action, r.revision.stem[:6]) for r in Review.objects.all()] == [
        ("rita", "accept", "Case 1"),
        ("ravi", "accept", "Case 2"),
        ("ravi", "edit", "Case 3"),
        ("rita", "reject", "Case 3"),
        ("ravi", "accept", "Case 4"),
    ]


@pytest.mark.once
def test_the_next_question_is_shown_before_the_reply_and_never_decided_unseen(
    add_cases, reviewer, editor, page_of
):
    cases, held_back = add_cases(4), []
    page = page_of(reviewer)
    page.goto(INBOX)
    page.route(
        "**/inbox/**",
        lambda route: held_back.append(route) if route.request.post_data else route.continue_(),
    )

    def decide_and_see(number, *keys):
        has_preview(page)
        with page.expect_request(lambda request: request.method == "POST"):
            press(page, *keys)
        shows(page, number)

    decide_and_see(2, "r", "w", "h", "y", "Enter")
    held_back.pop().abort()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    shows(page, 1)
    expect(page.get_by_role("textbox", name="In your own words")).to_have_value("why")

    page.reload()
    decide_and_see(2, "a")
    reword(cases[1], editor, "Case 2. Who else has duties?")
    press(page, "a")
    held_back.pop().continue_()
    expect(page.locator(".qs-stem")).to_have_text("Case 2. Who else has duties?")
    has_preview(page)
    assert (held_back, len(bank())) == ([], 1)


@pytest.mark.once
def test_answering_first_and_terms(add_cases, reviewer, page_of):
    [question] = add_cases(1)
    choices = question.latest.draft().question.choice_sets[""]
    page = page_of(reviewer)
    page.goto(INBOX)
    press(page, "l", "Tab")
    expect(page.get_by_role("tooltip")).to_contain_text("means")

    press(page, "m")
    expect(page.get_by_role("button", name="Check my answer")).to_be_visible()
    expect(page.locator("mark")).to_have_count(0)
    press(page, "a", str(1 + [each in choices.keys for each in choices.options].index(True)))
    expect(page.get_by_text("which matches the key")).to_be_visible()
    expect(page.locator("mark")).to_be_visible()
    assert bank() == []


@pytest.mark.once
def test_a_comment_may_begin_with_a_number(add_cases, reviewer, page_of):
    add_cases(2)
    page = page_of(reviewer)
    page.goto(INBOX)
    page.keyboard.type("r72 hours is wrong\n")
    expect(page.locator("[data-news]")).to_have_text("Rejected.")

    assert Review.objects.values_list("reason", "comment").get() == ("other", "72 hours is wrong")
