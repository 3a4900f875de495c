import pytest

from generation.agents.written import WrittenMultipleChoice
from generation.checks.code import check_draft
from tests.support.laws import passage
from tests.support.replies import QUESTION


def failed(language="en", **changes):
    draft = WrittenMultipleChoice(**QUESTION | changes).to_draft(
        language, focus="f", generator="g", model="m"
    )
    return {f.check for f in check_draft(draft, passage(), language).findings if f.is_issue}


def options(*texts):
    return dict(zip("ABCD", texts, strict=True))


def explained(text):
    return QUESTION["explanations"] | {"C": text}


def test_a_sound_question_passes():
    assert failed() == set()


@pytest.mark.parametrize(
    "stem",
    [
        "According to the text, who reports?",
        "Under Article 4, who reports?",
        "Which system is listed in Annex III?",
        "Who reports under this Regulation?",
        "Who reports under the AI Act?",
        "What does the GDPR require?",
        "What does Regulation (EU) 2024/1689 require?",
        "What does § 97.119 require?",
        "What does the passage say?",
        "Who reports under the Harbour Safety Code?",
        "Wer meldet nach Artikel 33?",
    ],
)
def test_a_question_that_points_at_its_source_is_flagged(stem):
    assert "source_reference" in failed(question=stem)


@pytest.mark.parametrize(
    "stem",
    [
        "Who is liable for the provision of the service?",
        "A tool writes a news article. Who must label it?",
        "Who may adopt a delegated act on the context of use?",
    ],
)
def test_everyday_uses_of_those_words_are_not(stem):
    assert failed(question=stem) == set()


@pytest.mark.parametrize(
    "option", ["Both A and B", "A and C only", "All of the above", "None of these", "B) 48 hours"]
)
def test_an_option_that_depends_on_the_order_is_flagged(option):
    assert "option_reference" in failed(options=options("24 hours", "72 hours", option, "9 days"))


@pytest.mark.parametrize(
    "text",
    [
        "C is wrong because it is short.",
        "Unlike option B, this is short.",
        "The first option is short.",
    ],
)
def test_an_explanation_that_names_a_letter_is_flagged(text):
    assert failed(explanations=explained(text)) == {"letter_in_explanation"}


@pytest.mark.parametrize(
    "text", ["A report is due later.", "Class C is another matter, e.g. for ships."]
)
def test_an_article_or_a_class_is_no_letter(text):
    assert failed(explanations=explained(text)) == set()


def test_a_long_key_among_short_distractors_is_flagged():
    key = " ".join(["word"] * 25)

    assert failed(options=options("Tell the port", key, "Tell the crew", "Tell the press")) == {
        "unequal_option_length"
    }


def test_a_stem_that_contains_its_answer_is_flagged():
    assert failed(question="How long is the period of 72 hours?") == {"answer_in_stem"}


def test_a_broken_shape_is_flagged():
    assert failed(options=options("1 day", "72 hours", "1 Day.", "9 days")) == {"repeated_options"}
    assert failed(options=options("1 day", "", "2 days", "9 days")) == {
        "has_4_options",
        "has_correct_answer",
    }
    assert failed(explanations=explained("")) == {"has_all_explanations"}
    assert failed(explanations=explained("One. Two. Three.")) == {"explanations_concise"}
    assert failed(question="?") == {"has_stem"}


def test_one_empty_explanation_is_spoken_of_as_one():
    written = WrittenMultipleChoice(**QUESTION | {"explanations": explained("")})
    draft = written.to_draft("en", focus="f", generator="g", model="m")

    messages = [finding.message for finding in check_draft(draft, passage(), "en").findings]

    assert "Write every explanation: 1 is empty." in messages


def test_options_that_differ_by_a_sign_are_not_repeats():
    assert failed(options=options("<250 g", ">250 g", "1.5 kg", "15 kg")) == set()
    assert failed(options=options("mHz", "MHz", "I / R", "I - R")) == set()


@pytest.mark.parametrize("evidence", [[], ["the"], ["within 48 hours of becoming aware"]])
def test_a_key_without_located_evidence_is_flagged(evidence):
    assert failed(evidence=evidence) == {"evidence_located"}


GERMAN = {
    "question": "Wie schnell muss der Betreiber einen schweren Vorfall bei der Behörde melden?",
    "options": options("24 Stunden", "72 Stunden", "48 Stunden", "96 Stunden"),
    "explanations": options(*["Die Frist beginnt, sobald der Vorfall bekannt ist."] * 4),
}


def test_german_feedback_that_starts_in_english_is_flagged():
    mixed = GERMAN["explanations"] | {"B": "Correct! Die Frist beträgt drei Tage."}

    assert failed("de", **GERMAN) == set()
    assert failed("de", **GERMAN | {"explanations": mixed}) == {"mixed_language"}


def test_a_question_in_another_language_than_the_law_is_flagged():
    assert failed("de") == failed("en", **GERMAN) == {"mixed_language"}
