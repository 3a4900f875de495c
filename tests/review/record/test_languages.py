"""What people read follows their language. What is kept as data does not."""

import json

import pytest
from django.urls import reverse
from django.utils import translation

from review import approvals
from review.record import building
from review.record.extract import NOBODY
from tests.review.record.reading import signed_in, words_of
from tests.support.amending import ask
from tests.support.catalogues import catalogue
from tests.support.reviewing import reword

pytestmark = pytest.mark.once

GERMAN = {
    "Edited": "Bearbeitet",
    "Question": "Frage",
    "pending": "offen",
    "How to read this record": "Lesehilfe",
    "Revision %(number)s is %(status)s.": "Fassung %(number)s ist %(status)s.",
}


@pytest.fixture
def edited(first, rita, eddie, tmp_path):
    question = ask(first, "Article 3", "to the authority within 72 hours", accepted_by=rita)
    reword(question, rita)
    approvals.require(first.regulation, 2, eddie)
    with catalogue(tmp_path, "de", GERMAN):
        yield question


def record_in(language, question, user, **query):
    address = reverse("review:record", args=[question.uid])
    response = signed_in(user).get(address, query, headers={"Accept-Language": language})
    if query.get("format") == "html":
        # The rest of a stream may be written in a thread that has no language.
        translation.deactivate()
    return response.getvalue().decode()


@pytest.mark.parametrize("query", [{}, {"format": "html"}])
def test_the_page_and_the_document_are_in_the_readers_language(edited, rita, query):
    words = words_of(record_in("de", edited, rita, **query))

    for each in ("Lesehilfe", "Bearbeitet", "Frage", "Fassung 2 ist offen.", "in Englisch"):
        assert each in words


def test_the_spreadsheet_and_the_json_stay_english(edited, rita):
    def data(language):
        found = json.loads(record_in(language, edited, rita, format="json"))
        return found | {"made_at": None}, record_in(language, edited, rita, format="csv")

    assert data("de") == data("en")


def test_what_a_release_freezes_does_not_depend_on_the_signers_language(edited):
    english = list(building.records([edited.pk], NOBODY))
    with translation.override("de"):
        assert json.dumps(list(building.records([edited.pk], NOBODY)), default=str) == json.dumps(
            english, default=str
        )
