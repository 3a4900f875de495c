"""Watching a CELEX number, against a stand-in for Cellar."""

import json
from datetime import date
from urllib.parse import parse_qs, urlsplit

import pytest

from quizsite.terminal.sources import ingest_source
from regulations.models import Edition
from review.amendments import switching
from review.models.watches import Notice
from review.watching import watches
from tests.review.watching.conftest import AMENDED, LAW
from tests.support.web import reply

pytestmark = pytest.mark.once

ACT, OLD, NEW, FUTURE = "32020R0001", *(f"02020R0001-{year}0101" for year in (2021, 2022, 2999))


class Cellar:
    """`texts` gives each number its English text, or None if it is only in other languages."""

    def __init__(self):
        self.texts, self.queries, self.sparql = {ACT: LAW}, [], None

    def get(self, path, missing):
        url = urlsplit(path)
        if url.path != "/webapi/rdf/sparql":
            text = self.texts.get(url.path.removeprefix("/celex/"))
            return reply(text) if text else missing
        self.queries += parse_qs(url.query)["query"]
        rows = [{"celex": {"type": "literal", "value": n}} for n in self.texts if n != ACT]
        return self.sparql or reply(json.dumps({"results": {"bindings": rows}}).encode())


@pytest.fixture
def cellar(web, clock, owner):
    web.public.pages = stand_in = Cellar()
    edition = ingest_source(f"celex:{ACT}", summarise=False).edition
    watches.set_watch(edition.regulation, "en", owner)
    return stand_in


def with_hours(hours):
    return LAW.replace(b"72 hours", b"%d hours" % hours)


def test_the_newest_version_that_applies_is_staged_once(cellar, clock, owner, mailoutbox):
    assert clock.days_pass().outcome == "unchanged"
    cellar.texts |= {NEW: AMENDED, OLD: with_hours(60), "02020R0001-20229999": with_hours(1)}
    clock.days_pass(2)

    cellar.texts[NEW] = None
    assert clock.days_pass().outcome == "failed"
    cellar.texts[NEW] = AMENDED

    _, staged = Edition.objects.all()
    assert (staged.is_current, staged.source_url.endswith(NEW)) == (False, True)
    assert ["version of 1 January 2022" in mail.body for mail in mailoutbox] == [True]
    assert f'?act cdm:resource_legal_id_celex "{ACT}"^^xsd:string' in cellar.queries[0]

    switching.make_current(staged, owner)
    checked = clock.days_pass()
    assert (checked.outcome, checked.source) == ("unchanged", f"celex:{NEW}:en")
    assert (
        f'based_on_resource_legal ?act ; cdm:resource_legal_id_celex "{NEW}"' in cellar.queries[-1]
    )

    # A corrigendum is consolidated under the same date.
    cellar.texts[NEW] = with_hours(49)
    assert clock.days_pass().outcome == "staged"


def test_a_future_version_is_staged_with_its_date_after_todays(cellar, clock, mailoutbox):
    cellar.texts |= {FUTURE: with_hours(24), NEW: AMENDED}

    clock.days_pass(3)

    assert [each.applies_from for each in Notice.objects.all()] == [
        date(2022, 1, 1),
        date(2999, 1, 1),
    ]
    assert "applies only from 1 January 2999" in mailoutbox[1].body
    states = Edition.objects.values_list("is_current", "current_from")
    assert list(states) == [(True, None), (False, None), (False, None)]


def test_a_version_that_lacks_the_language_is_awaited(cellar, clock, client, owner):
    cellar.texts |= {OLD: with_hours(60), NEW: None}
    checked = clock.days_pass(2)
    assert (checked.failures, checked.awaited_version, Edition.objects.count()) == (0, NEW, 2)
    client.force_login(owner)
    page = client.get(f"/admin/regulations/regulation/{checked.regulation.slug}/watch/en/")
    assert "version of 1 January 2022, but not yet in English" in page.text

    cellar.texts[NEW] = AMENDED
    checked = clock.days_pass()

    assert (checked.outcome, checked.awaited_version) == ("staged", "")


def test_an_endpoint_that_gives_no_list_is_a_failure(cellar, clock):
    cellar.texts[NEW] = AMENDED
    for answer in (reply(b"", 503), reply(b"<html>Down</html>"), reply(b'{"results": []}')):
        cellar.sparql = answer
        assert "the list of consolidated versions of 32020R0001" in clock.days_pass().problem
    assert Edition.objects.count() == 1
