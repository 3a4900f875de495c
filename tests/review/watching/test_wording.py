"""What counts as a change of the words, and what as no text of the act."""

import pytest

from regulations.models import Edition
from regulations.parsing import parse_bytes
from review.watching import wording

PAGE = (
    "<html><body><h1>Travel policy</h1><h2>Booking</h2><p>Staff must book through the portal at "
    "least ten days ahead.</p><h2>Meals</h2><p>Meals are paid up to EUR 40 a day.</p>"
    "{}</body></html>"
)
TEXT = "\n\n".join(
    f"Article {n}\n1. The master shall light pier {n} at dusk.\n"
    f"2. The pilot shall pass buoy {n} slowly."
    for n in range(1, 7)
)


def read(text):
    return parse_bytes(text.encode(), "law")


@pytest.mark.parametrize(
    ("line", "is_law"),
    [
        ("Last updated: 2026-12-29 10:00", False),
        ("This page was retrieved on Tuesday, 29 December 2026 at 10:00 UTC.", False),
        ("Stand: 29.12.2026", False),
        ("Wygenerowano 2026-12-29T10:00:01Z", False),
        ("© 2026 Example Ltd", False),
        ("Visitors: 10,482", False),
        ("We use cookies. Accept?", False),
        ("As of 1 January 2027, the rate is EUR 50.", True),
        ("Updated 2026 rates are paid from March.", True),
        ("Printed receipts are kept until 2030 or later.", True),
        ("1 March 2031", True),
        ("It shall apply from 1.3.2031 00:00:00.", True),
    ],
)
def test_a_last_line_is_law_or_furniture(line, is_law):
    old, new = (read(PAGE.format(end)).chunks for end in ("", f"<p>{line}</p>"))

    assert wording.says_the_same(old, new) != is_law
    assert (wording.digest(old) != wording.digest(new)) == is_law


@pytest.mark.parametrize(
    ("old", "new", "relied_on", "is_change"),
    [
        ("1 million", "5 million", (), True),
        ("<p>Staff must be insured for 1 million.</p>", "", (), True),
        ("a passport", "a visa", (), True),
        ("EUR 9", "EUR 8", (), False),
        ("EUR 9", "EUR 8", ("Preamble",), True),
        ("<p>Tips", "<p>You must enable JavaScript.</p><p>Tips", (), False),
        ("<p>Tips", "<p>Last updated: 3 May 2031</p><p>Tips", ("Preamble",), False),
        ("<h2>Booking</h2>", "<p><b>Booking</b></p>", (), False),
        ("<h2>Meals</h2>", "<p><b>Meals</b></p>", ("Preamble",), False),
        ("<h2>Meals</h2>", "<p><b>Dinners</b></p>", (), True),
    ],
)
def test_words_count_wherever_the_headings_put_them(old, new, relied_on, is_change):
    opening = "</h1><p>Staff must be insured for 1 million.</p><p>Tips are EUR 9.</p>"
    opening += "<p>Staff must carry:</p><ul><li>a passport</li></ul>"
    page = PAGE.format("<h2>Taxis</h2><p>Taxis are paid after dark.</p>").replace("</h1>", opening)
    before, after = read(page).chunks, read(page.replace(old, new)).chunks

    assert wording.says_the_same(before, after, relied_on) != is_change
    assert not is_change or wording.digest(before, relied_on) != wording.digest(after, relied_on)


def test_a_footnote_mark_after_a_year_is_no_change():
    act = (
        "REGULATION (EU) 2030/1\n\nTHE COUNCIL OF THE EUROPEAN UNION,\n\n"
        "Having regard to the opinion of the Committee{},\n\nWhereas:"
        "\n\n(1) The Board delivered an opinion on 7 March 2012{}.\n\n"
        f"HAVE ADOPTED THIS REGULATION:\n\n{TEXT}"
    )
    marked, plain = (read(act.format(*marks)).chunks for marks in ((" (1)", " (2)"), ("", "")))

    assert "Recital 1" in [chunk.label for chunk in marked]
    assert wording.says_the_same(marked, plain)


@pytest.mark.parametrize(
    ("text", "is_whole"),
    [
        (TEXT.partition("Article 5")[0], False),
        (TEXT.partition("2. The pilot shall pass buoy 5")[0], False),
        (TEXT.removesuffix(" 6 slowly."), False),
        (TEXT.partition("Article 6")[0], True),
        (TEXT.replace("buoy 6 slowly", "buoy 6"), True),
    ],
    ids=["two lost", "one and a half lost", "mid-sentence", "last repealed", "last word repealed"],
)
def test_a_plain_text_that_stops_early_is_taken_for_cut_off(text, is_whole):
    current = wording.Stored(Edition(language="en"), read(TEXT).chunks)

    objection = wording.objection(current, read(text))

    assert objection == "" if is_whole else "cut off" in objection
