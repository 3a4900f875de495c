"""What changed between two wordings, for each of the nine types."""

import pytest

from generation.questions.types import TYPES, question_from_json
from review import differences
from review.differences import DELETED, INSERTED, Wording, compare, marked
from tests.support.questions import CHOICES, EXAMPLES
from tests.support.reviewing import reword

SHORTER = {"options": CHOICES["options"] | {"A": "12 hours"}}
CHANGES = {
    "multiple_choice": (
        {**SHORTER, "explanations": CHOICES["explanations"] | {"D": "Four days would be late."}},
        [("Option A", "24", "12"), ("Explanation of D", "make the report", "be")],
    ),
    "multiple_answer": (
        {"correct_answers": ["B", "C"]},
        [("Key", "A. importer; B. operator", "B. operator; C. owner")],
    ),
    "true_false": ({"correct_answer": "B"}, [("Key", "A. True", "B. False")]),
    "fill_in_blank": (
        {"accepted_answers": ["authority"]},
        [("Accepted answers", "\nthe authority", "")],
    ),
    "multiple_blanks": (
        {
            "blanks": EXAMPLES["multiple_blanks"]["blanks"]
            | {"who": {"accepted_answers": ["mayor"]}}
        },
        [("Accepted answers, blank “who”", "authority", "mayor")],
    ),
    "multiple_dropdowns": (
        {"blanks": EXAMPLES["multiple_dropdowns"]["blanks"] | {"n": CHOICES | SHORTER}},
        [("Option A, blank “n”", "24", "12")],
    ),
    "numerical": (
        {"tolerance": "0.25", "unit": "days"},
        [("Tolerance", "0.5", "0.25"), ("Unit", "hours", "days")],
    ),
    "numerical_range": ({"maximum": "41"}, [("Maximum", "42", "41")]),
    "essay": (
        {"rubric": [{"criterion": "Names the authority", "points": 2}]},
        [
            ("Points for criterion 1", "1", "2"),
            ("Criterion 2", "Gives the period", ""),
            ("Points for criterion 2", "3", ""),
        ],
    ),
}


def wording(kind, difficulty="easy", quotes=(), **changes):
    return Wording(question_from_json(EXAMPLES[kind] | changes).to_json(), difficulty, quotes)


def text(pieces, *kinds):
    return "".join(piece.text for piece in pieces if piece.kind in kinds)


def summary(found):
    return [(each.label, text(each.pieces, DELETED), text(each.pieces, INSERTED)) for each in found]


@pytest.mark.parametrize("kind", TYPES)
def test_only_what_changed_is_shown(kind):
    changes, expected = CHANGES[kind]

    assert compare(wording(kind), wording(kind)) == []
    assert summary(compare(wording(kind), wording(kind, **changes))) == expected


@pytest.mark.parametrize("kind", TYPES)
def test_any_type_can_be_compared_with_any_other(kind):
    for other in TYPES.keys() - {kind}:
        found = compare(wording(kind), wording(other))
        assert [each.label for each in found[:2]] == ["Type", "Question"]
        assert len(found) > 2


def test_options_that_change_places_keep_their_key():
    before = question_from_json(EXAMPLES["multiple_choice"])
    one, two, *rest = before.options
    after = before.with_options([two, one, *rest], before.keys)
    found = compare(*(Wording(each.to_json(), "easy", ()) for each in (before, after)))

    assert [(each.label, each.note) for each in found] == [
        ("Option A", "Moved from B"),
        ("Option B", "Moved from A"),
    ]
    assert {row[1:] for row in summary(found)} == {("", "")}


def test_difficulty_and_evidence_count():
    old = wording("essay", "easy", [("Article 3(1)", "within 72 hours")])
    found = compare(old, wording("essay", "hard", [("Article 4", "within 48 hours")]))

    assert summary(found) == [("Difficulty", "easy", "hard"), ("Evidence, Article 4", "72", "48")]
    assert found[1].note == "Was in Article 3(1)"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", "New"),
        ("a fine of 1,250.5", "A fine of 1,250"),
        ("may,  not", "may not\n"),
        ("港口", "港"),
    ],
)
def test_both_texts_can_be_read_back_from_the_marks(old, new):
    pieces = marked(old, new)

    assert text(pieces, differences.SAME, DELETED) == old
    assert text(pieces, differences.SAME, INSERTED) == new


def test_stored_revisions_are_compared(pending, rita):
    earlier = pending.latest
    later = reword(pending, rita, earlier.stem, quotes=("within 72 hours",))

    assert summary(differences.between(earlier, later)) == [
        ("Evidence, Article 3(1)", "to the authority ", "")
    ]
