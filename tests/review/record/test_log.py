"""The log of decisions."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse

from review import decisions, undoing
from review.pages.record import log
from tests.review.record.reading import LOG, logged, signed_in, words_of
from tests.support.amending import ask
from tests.support.reviewing import seen


def test_each_filter_selects_its_decisions(pending, first, rita, ravi, monkeypatch):
    bulk = decisions.accept(seen(pending), rita, batch=uuid4())
    undone = undoing.undo(bulk, rita)
    rejected = decisions.reject(seen(ask(first, "Article 6", "green")), ravi, "Dull.", "trivial")
    every, today = [rejected, undone, bulk], rejected.created_at.date()
    monkeypatch.setattr(log, "PAGE_SIZE", 3)

    for query, wanted in [
        ({}, every),
        ({"regulation": "harbours", "since": bulk.created_at.date(), "until": today}, every),
        ({"since": today + timedelta(days=1)}, []),
        ({"until": today - timedelta(days=2)}, []),
        ({"person": ravi.pk}, [rejected]),
        ({"action": "accept"}, [bulk]),
        ({"reason": "trivial"}, [rejected]),
        ({"q": "dull GREEN"}, [rejected]),
        ({"mark": "bulk"}, [undone, bulk]),
        ({"batch": bulk.batch}, [undone, bulk]),
        ({"mark": "undone"}, [bulk]),
        ({"mark": "ruling"}, []),
    ]:
        assert logged(rita, **query) == [each.pk for each in wanted], query
    monkeypatch.setattr(log, "PAGE_SIZE", 2)
    assert logged(rita, page=2) == [bulk.pk]


@pytest.mark.once
@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"since": "soon"}, "From: Enter a valid date"),
        ({"since": "2030-02-02", "until": "2030-02-01"}, "To: This is before the first day"),
        ({"batch": "7"}, "Bulk action: Enter a valid UUID"),
        ({"person": "9" * 30}, "Person: Select a valid choice"),
    ],
)
def test_a_bad_filter_names_its_cause_and_keeps_the_rest(rita, query, cause):
    response = signed_in(rita).get(reverse(LOG), {"q": "tugs", **query})

    assert response.status_code == 400
    assert cause in words_of(response.text)
    assert 'value="tugs"' in response.text


@pytest.mark.once
def test_an_entry_leads_to_its_place_in_the_questions_record(pending, rita):
    review, client = decisions.accept(seen(pending), rita), signed_in(rita)
    record = reverse("review:record", args=[pending.uid])
    place = f"{record}#entry-{review.pk}"

    assert place in client.get(reverse(LOG)).text
    assert client.get(reverse("admin:review_review_change", args=[review.pk])).url == place
    assert f'id="entry-{review.pk}"' in client.get(record).text


def test_empty_pages_say_what_to_do(rita):
    assert "Go to the inbox" in signed_in(rita).get(reverse(LOG)).text
    assert "Go to the regulations" in signed_in(rita).get(reverse("review:bank_record")).text
