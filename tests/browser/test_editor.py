"""The editor's form, its live checks, and selecting words of the law."""

import re
from unittest.mock import ANY

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from generation.models import QuestionDraft
from generation.questions.types import TYPES
from regulations.ingest import ingest
from review.models import ReviewerSettings
from tests.support.banks import add_question
from tests.support.reviewing import bank, reword

pytestmark = pytest.mark.once

# Points just inside each end of some words in the law.
ENDS_OF = """([words, occurrence]) => {
  const walker = document.createTreeWalker(document.querySelector(".qs-law"), NodeFilter.SHOW_TEXT);
  const places = [];
  let text = "";
  while (walker.nextNode()) {
    text += walker.currentNode.data;
    for (let at = 0; at < walker.currentNode.length; at++) places.push([walker.currentNode, at]);
  }
  const start = text.split(words).slice(0, occurrence + 1).join(words).length;
  return [start, start + words.length - 1].map((index, isLast) => {
    const [[node, at], range] = [places[index], new Range()];
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    const { x, y, width, height } = range.getBoundingClientRect();
    return [Math.round(isLast ? x + width - 1 : x + 1), Math.round(y + height / 2)];
  });
}"""


def drag_over(page, words, occurrence=0):
    start, end = page.evaluate(ENDS_OF, [words, occurrence])
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def field(within, label):
    return within.get_by_label(label, exact=True).locator("visible=true")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def blank(page, name):
    return page.get_by_role("group", name=f"Blank {name}", exact=True)


def open_editor(page, question, query=""):
    page.goto(reverse("review:edit", args=[question.uid]) + query)


def save(page, question):
    press(page, "Save")
    expect(page.get_by_text("It needs accepting.")).to_be_visible()
    question.refresh_from_db()
    return question.latest


def multiple_choice(page, before):
    press(page, "Remove option A")
    field(page, "Option A").fill("Reworded")
    press(page, "Add an option")
    page.keyboard.insert_text("New")
    field(page, "Explanation of D").fill("It is new.")
    field(page, "D is right").check()
    press(page, "Move option D up")
    options, ids = before["options"], before["option_ids"]
    return {
        "options": {"A": "Reworded", "B": options["C"], "C": "New", "D": options["D"]},
        "correct_answer": "C",
        "option_ids": {"A": ids["B"], "B": ids["C"], "C": ANY, "D": ids["D"]},
    }


def multiple_answer(page, before):
    field(page, "A is right").uncheck()
    field(page, "D is right").check()
    return {"correct_answers": ["B", "D"], "option_ids": before["option_ids"]}


def true_false(page, before):
    field(page, "False").check()
    field(page, "Explanation of “False”").fill("It is not.")
    return {"correct_answer": "B", "explanations": before["explanations"] | {"B": "It is not."}}


def fill_in_blank(page, before):
    press(page, "Remove answer 1")
    press(page, "Add an answer")
    page.keyboard.insert_text("regulator")
    page.keyboard.press("Enter")
    return {"accepted_answers": ["the authority", "regulator"]}


def multiple_blanks(page, before):
    stem = field(page, "Question")
    stem.fill(before["question"].replace("{{who}}", "{{body}}"))
    press(blank(page, "n"), "Remove this blank")
    stem.evaluate("(stem) => stem.setSelectionRange(0, 7)")
    press(page, "Add a blank")
    return {
        "question": "{{blank1}} to the {{body}} within 72 hours.",
        "blanks": {"blank1": {"accepted_answers": ["Report"]}, "body": before["blanks"]["who"]},
    }


def multiple_dropdowns(page, before):
    field(blank(page, "who"), "Option C").fill("keeper")
    field(blank(page, "who"), "C is right").check()
    who = before["blanks"]["who"]
    changes = {"options": who["options"] | {"C": "keeper"}, "correct_answer": "C"}
    return {"blanks": before["blanks"] | {"who": who | changes}}


def numerical(page, before):
    field(page, "Value").fill("41,5")
    page.get_by_label("Calculation").fill("72 - 30.5")
    return {"value": "41.5", "calculation": "72 - 30.5"}


def numerical_range(page, before):
    field(page, "Maximum").fill("48")
    field(page, "Calculation of the maximum").fill("72 - 24")
    return {"minimum": "0", "maximum": "48"}


def essay(page, before):
    press(page, "Remove criterion 1")
    press(page, "Add a criterion")
    page.keyboard.insert_text("Says who reports")
    field(page, "Points for criterion 2").fill("2.5")
    return {"rubric": [before["rubric"][1], {"criterion": "Says who reports", "points": 2.5}]}


# Each changes its type's form, and returns what should then be stored.
EDITS = {
    each.__name__: each
    for each in (
        multiple_choice, multiple_answer, true_false, fill_in_blank, multiple_blanks,
        multiple_dropdowns, numerical, numerical_range, essay,
    )
}  # fmt: skip


@pytest.fixture
def page(page_of, reviewer):
    return page_of(reviewer)


def test_each_of_the_nine_types_is_edited_through_its_form(page, edition):
    for kind in TYPES:
        question = add_question(edition, kind)
        open_editor(page, question)
        expected = EDITS[kind](page, question.latest.content)

        content = save(page, question).content
        assert {name: content[name] for name in expected} == expected, kind


def test_a_flaw_shows_as_it_is_typed_and_a_refusal_leads_to_its_field(page, edition):
    open_editor(page, add_question(edition))
    checks, option = page.get_by_role("region", name="Checks"), field(page, "Option D")

    option.fill("All of the above")
    expect(checks).to_contain_text("All of the above")
    expect(page.locator("#announcer")).to_contain_text("All of the above")
    expect(option).to_be_focused()

    option.fill("")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("region", name="Not saved")).to_be_focused()
    expect(checks).not_to_contain_text("All of the above")
    press(checks, "Write or remove option D.")
    expect(option).to_be_focused()
    expect(option).to_have_attribute("aria-invalid", "true")


def test_evidence_is_selected_by_pointer_and_by_keys(page, edition):
    question = add_question(edition)
    open_editor(page, question)
    marks = page.locator(".qs-law mark")

    drag_over(page, "he fleet operator sha", occurrence=1)
    press(page, "Replace evidence")
    expect(marks).to_have_text(["The fleet operator shall"])

    for key in ("ArrowRight", "ArrowDown", "ArrowDown", *["Shift+ArrowLeft"] * 4, "e"):
        page.keyboard.press(key)
    expect(marks).to_have_text(["The fleet operator shall", "A near miss need not be reported"])

    press(page, "Type a quote")
    page.keyboard.insert_text("begin a recall")
    expect(marks).to_have_count(3)
    press(page, "Remove quote 2")

    first, second = save(page, question).quotes_in()
    assert first.start == first.chunk.content.rindex("The fleet operator shall")
    assert second.chunk.content[second.start : second.end] == "begin a recall"


def test_a_stale_edit_keeps_the_form_and_is_then_accepted_knowingly(page, edition, editor):
    question, following = add_question(edition), add_question(edition, "essay")
    open_editor(page, question, "?difficulty=easy")
    field(page, "Question").fill("By when is it due?")
    reword(question, editor, "How soon must a notice be filed?")

    page.keyboard.press("Control+Enter")
    expect(page.locator(".qs-refusal ins")).to_have_text("notice")
    assert bank() == []
    page.keyboard.press("Control+Enter")

    expect(page).to_have_url(re.compile(rf"{following.uid}/\?difficulty=easy$"))
    assert [each["question"] for each in bank()] == ["By when is it due?"]


def test_leaving_asks_first_only_if_something_would_be_lost(page, edition):
    question = add_question(edition)
    card = reverse("review:question", args=[question.uid]) + "?difficulty=easy"
    open_editor(page, question, "?difficulty=easy")
    page.keyboard.press("Escape")
    expect(page).to_have_url(card)

    open_editor(page, question, "?difficulty=easy")
    page.keyboard.insert_text(" Really?")
    page.keyboard.press("Escape")
    press(page, "Keep editing")
    expect(field(page, "Question")).to_have_value(f"{question.latest.stem} Really?")

    page.context.set_offline(True)
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("The server cannot be reached")
    page.context.set_offline(False)

    page.get_by_role("link", name="Cancel").click()
    press(page, "Discard")
    expect(page).to_have_url(card)
    assert question.revisions.count() == 1


def test_a_question_is_written_from_words_selected_in_the_inbox(page, edition):
    page.goto(reverse("review:question", args=[add_question(edition).uid]))
    drag_over(page, "to the Footway Authority", occurrence=1)
    page.keyboard.press("w")

    expect(field(page, "Quote 1")).to_have_value("to the Footway Authority")
    field(page, "Question").fill("A near miss must be reported.")
    field(page, "True false").check()
    field(page, "False").check()
    field(page, "Explanation of “True”").fill("Only serious incidents are.")
    field(page, "Explanation of “False”").fill("It goes in the diary.")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        violations = Axe().run(page).response["violations"]
        assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == []
    page.keyboard.press("Control+Enter")

    expect(page.get_by_text("Your question is in the bank.")).to_be_visible()
    written = QuestionDraft.objects.get(status="accepted").live
    [quote] = written.quotes_in()
    assert (written.type, written.content["correct_answer"]) == ("true_false", "B")
    assert quote.start == quote.chunk.content.rindex("to the Footway Authority")


def test_w_does_nothing_with_keys_off_and_the_button_still_works(page, edition, reviewer):
    ReviewerSettings.objects.create(reviewer=reviewer, uses_keys=False)
    page.goto(reverse("review:question", args=[add_question(edition).uid]))
    drag_over(page, "begin a recall")
    page.keyboard.press("w")

    drag_over(page, "record a near miss")
    press(page, "Write a question")
    expect(field(page, "Quote 1")).to_have_value("record a near miss")


def test_a_long_selection_across_a_table_is_taken_whole_from_the_reading_page(page):
    rows = [("Vessel", "Fee"), *((f"Class {n} tug", f"{n} crowns a day") for n in range(15))]
    table = "".join(f"<tr><td>{vessel}</td><td>{fee}</td></tr>" for vessel, fee in rows)
    law = f"<h1>Harbour Code</h1><h2>Article 1</h2><p>The fees are:</p><table>{table}</table>"
    edition = ingest(law.encode(), "fees.html").edition
    position = edition.chunks.get(label="Article 1").position
    page.goto(reverse("review:provision", args=[edition.uid, position]))
    page.locator(".qs-law table").select_text()
    press(page, "Write a question")

    expect(field(page, "Quote 1")).to_have_value(" ".join(map(" | ".join, rows)))
    expect(page.locator(".qs-law mark")).to_have_count(32)
