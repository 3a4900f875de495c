"""Stored texts in two languages, and the page that compares them."""

import json

import pytest
from django.urls import reverse

from regulations import alignment, alignment_report, editions
from regulations.ingest import ingest
from tests.support.amending import CODE, SLUG, as_json, edited, renumbered, stored, without
from tests.support.german import KODEX, stored_in_german

pytestmark = pytest.mark.django_db

PAGE = reverse("review:alignment", args=[SLUG])


def across(edition, label, words, other):
    """The other text's words at the same place, or why there are none."""
    chunk = edition.chunks.get(label=label)
    span = chunk.content.index(words), chunk.content.index(words) + len(words)
    found = alignment.counterpart(chunk, *span, other)
    return (
        found[0].content[found[1] : found[2]] if found else alignment.why_not(chunk, *span, other)
    )


@pytest.mark.parametrize("step", [1, -1])
def test_another_language_joins_with_no_slug_and_replaces_nothing(step):
    texts = [(CODE, "Regulation (EC) No 7/2004"), (KODEX, "Verordnung (EG) Nr. 7/2004")][::step]
    files = (json.dumps(as_json(law, title)).encode() for law, title in texts)
    english, german = [ingest(data, "law.json").edition for data in files][::step]

    assert english.regulation == german.regulation
    assert english.regulation.editions.filter(is_current=True).count() == 2
    assert across(english, "Article 4", "fog hides", german) == "b) Nebel die äußere Boje verdeckt."
    assert alignment.Term("tug", "Schlepper") in alignment.between(english, german).terms


def test_a_paragraph_with_other_figures_has_no_counterpart_but_its_neighbour_has():
    english, german = stored(edited(CODE, "72", "48")), stored_in_german()

    assert "Article 3(1) has other figures" in across(english, "Article 3", "report", german)
    assert alignment_report.in_words(german) == [
        "Aligned with the English text: 5 of 6 provisions. "
        "These differ, or are in one text only: Article 3"
    ]
    assert across(english, "Article 3", "keep a record", german).startswith("(2) Der Betreiber")


def test_a_list_with_a_further_point_differs_as_a_whole():
    english = stored(edited(CODE, "outer buoy.", "outer buoy;\n(c) ice forms."))

    assert "Article 4(1)(c)" in across(english, "Article 4", "fog hides", stored_in_german())


@pytest.mark.once
def test_an_amendment_of_words_alone_differs_until_both_languages_have_it():
    stored(CODE)
    german, english = stored_in_german(), stored(edited(CODE, "green", "white"))
    editions.make_current(english)

    assert "amended in only one" in across(english, "Article 6", "white light", german)
    assert "amended in only one" in across(german, "Article 6", "grünes Licht", english)

    later = stored_in_german(edited(KODEX, "grünes", "weißes"))

    assert "weißes Licht" in across(english, "Article 6", "white light", later)


def test_a_renumbered_article_keeps_its_counterpart():
    stored(CODE)
    german, english = stored_in_german(), stored(renumbered(CODE, a6=7))

    assert "grünes Licht" in across(english, "Article 7", "green light", german)


@pytest.mark.once
def test_the_page_lists_what_is_not_aligned_and_shows_it_side_by_side(client, rita):
    english = stored(edited(CODE, "72 hours", "48 hours <script>"))
    stored_in_german(without(KODEX, "Article 6"))
    client.force_login(rita)
    provision = english.chunks.get(label="Article 3").provision_id

    overview, both = client.get(PAGE).text, client.get(PAGE, {"provision": provision}).text

    assert "4 of 6" in overview and "Only in English" in overview and "Article 3(1)" in overview
    assert "Gebühren" not in overview and "Gebühren" in client.get(PAGE, {"show": "all"}).text
    assert "Other figures" in both and "72 Stunden" in both and "hours &lt;script&gt;" in both
    assert client.get(PAGE, {"provision": "x"}).status_code == 404


def test_the_page_says_when_there_is_one_language_and_is_for_staff(client, rita):
    stored(CODE)
    assert client.get(PAGE).status_code == 302

    client.force_login(rita)

    assert "no second language" in client.get(PAGE, {"from": "xx"}).text
