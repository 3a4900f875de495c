from generation import quality
from tests.review.dashboard.support import accept, add, add_job, visit, words
from tests.support.questions import EXAMPLES
from tests.support.reviewing import reword


def test_the_report_is_of_the_wordings_in_the_bank(client, first, rita):
    job, texts = add_job(first, "3"), {"A": "été", "B": "four", "C": "two", "D": "one"}
    for content in (
        {"options": texts, "correct_answer": "B"},
        {"options": texts, "correct_answer": "A"},
        {"options": texts | {"E": "five"}, "correct_answer": "B"},
        EXAMPLES["true_false"],
        EXAMPLES["essay"] | {"type": "essay"},
    ):
        accept(question := add(first, job=job, **content), rita)
    reword(question, rita)
    add(first, job=job)

    report = quality.of_bank()

    assert report["types"] == {"multiple_choice": 3, "true_false": 1, "essay": 1}
    assert [each["count"] for each in report["key_positions"].values()] == [1, 2, 0, 0]
    assert report["longest_option_is_key"] == {"count": 1, "of": 3, "share": 0.3333}
    assert report["true_false_keys"] == {"true": 1, "false": 0}
    assert report["cost_per_question_usd"] == 0.5
    assert "33% (1 of 3)" in words(visit(client, rita, "review:quality", regulation="harbours"))
