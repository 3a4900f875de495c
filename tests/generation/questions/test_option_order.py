from collections import Counter

import pytest

from generation.questions.multiple_choice import MultipleChoice
from generation.questions.ordering import key_position


def question(texts, key=0):
    return MultipleChoice.create("Which?", [(text, f"About {text}.") for text in texts], key)


@pytest.mark.parametrize(
    "ascending",
    [
        ["48 hours", "15 days", "three weeks", "Six months"],
        ["EUR 750 000", "EUR 1.5 million", "EUR 7 500 000", "EUR 35,000,000"],
        ["0.125 %", "1,5 %", "3 %", "10 %"],
        ["2 February 2025", "2 August 2025", "1 January 2026", "2 August 2027"],
        ["10²³", "10²⁴", "10²⁵", "10²⁶"],
        ["Within 2 days", "No later than 10 days", "Within 15 days", "Within one month"],
    ],
)
def test_numbers_and_dates_ascend(ascending):
    arranged = question([ascending[i] for i in (2, 0, 3, 1)]).arranged(key_position=0)

    assert [option.text for option in arranged.options] == ascending
    assert arranged.key.text == ascending[2]


@pytest.mark.parametrize("position", range(4))
def test_any_other_key_goes_to_its_place_with_its_explanation(position):
    arranged = question(["pilot", "master", "owner", "agent"], key=1).arranged(position)

    assert (arranged.key.text, arranged.key_letter) == ("master", "ABCD"[position])
    assert all(option.explanation == f"About {option.text}." for option in arranged.options)


def test_places_are_balanced_but_follow_no_cycle():
    places = [key_position("seed", index) for index in range(400)]

    assert set(Counter(places).values()) == {100}
    assert len({tuple(places[start : start + 4]) for start in range(0, 400, 4)}) > 10
