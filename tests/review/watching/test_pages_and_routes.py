"""Setting, reading and removing a watch."""

import pytest
from django.urls import reverse

from quizsite.terminal.sources import ingest_source
from regulations.models import Edition
from review.models.watches import Watch
from review.watching import watches
from tests.review.watching.conftest import AMENDED, LAW
from tests.support.api import Api, error_of
from tests.support.web import reply

pytestmark = pytest.mark.once

ROUTE = "/regulations/robots/watches/en"
REGULATION = "/admin/regulations/regulation/robots/text/"


def url(name="watch", slug="robots"):
    return reverse(f"review:{name}", args=[slug, "en"])


def test_an_editor_watches_checks_and_stops(client, web, clock, fetched, editor, mailoutbox):
    client.force_login(editor)
    assert "Watch for changes" in client.get(REGULATION).text
    given = {"owner": "eddie", "interval_hours": 168}
    refused = client.post(url(), given | {"email": "<i>typo"})
    assert (refused.status_code, "&lt;i&gt;typo" in refused.text) == (400, True)
    page = client.post(url(), given, follow=True).text
    for words in ("Every week", "Checking now", "You have no email address", "No worker"):
        assert words in page
    assert client.get(url("watch_status")).status_code == 204

    web.pages["/law"] = reply(b"", Content_Disposition='attachment; filename="a<img>"')
    clock.tick()
    page = client.get(REGULATION).text
    assert ("Checks failing" in page, "Cannot read a&lt;img&gt;" in page) == (True, True)
    assert (
        "1 is failing. robots (en): Cannot read a&lt;img&gt;"
        in client.get(reverse("review:health")).text
    )

    web.pages["/law"] = reply(AMENDED)
    client.post(url(), given | {"email": "eddie@example.org"})
    client.post(url("watch_check"))
    clock.tick()
    changes = reverse("review:changes", args=[Edition.objects.last().uid])
    assert changes in client.get(url("watch_status")).text
    assert f"http://testserver{changes}" in mailoutbox[0].body
    assert "The email was sent" in client.get(url()).text

    assert "Not watched" in client.post(url("watch_stop"), follow=True).text
    assert Edition.objects.count() == 2


def test_a_reviewer_only_looks_and_gives_their_address(client, fetched, reviewer, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    watches.set_watch(fetched.regulation, "en", reviewer)
    client.force_login(reviewer)

    page = client.get(REGULATION).text
    assert ("Email is not set up" in page, "Check now" in page) == (True, False)
    for name in ("watch", "watch_check", "watch_stop"):
        assert client.post(url(name)).status_code == 403
    assert client.post(url("watch_address"), {"email": "rita"}).status_code == 400
    client.post(url("watch_address"), {"email": "rita@example.org"})
    assert Watch.objects.get().owner.email == "rita@example.org"


def test_an_uploaded_file_can_be_watched_once_it_is_found_at_an_address(
    web, clock, edition, editor
):
    route = f"/regulations/{edition.regulation.slug}/watches/en"
    assert "uploaded as a file" in Api(editor).post(route).json()["error"]["message"]

    web.pages["/law"] = reply(LAW)
    ingest_source(web.url("/law"), summarise=False)

    assert Api(editor).post(route).json()["source"] == web.url("/law")


def test_the_routes(web, clock, fetched, editor, reviewer, consumer):
    api = Api(editor)
    assert error_of(api.get(ROUTE))[0] == error_of(api.post(f"{ROUTE}/check"))[0] == 404
    for bad in ({"owner": "cora"}, {"email": "x"}, {"owner": "rita", "email": "a@example.org"}):
        assert error_of(api.post(ROUTE, **bad))[0] == 422
    assert error_of(api.post("/regulations/robots/watches/de"))[0] == 404
    assert api.get("/watches").json()["items"] == []

    made = api.post(ROUTE, email="eddie@example.org", interval_hours=6).json()
    assert (made["owner"], made["email"], made["checking"]) == ("eddie", "ready", True)
    clock.tick()
    web.pages["/law"] = reply(AMENDED)
    assert api.post(f"{ROUTE}/check").status_code == 202
    clock.tick()
    changed = api.post(ROUTE, owner="rita").json()
    assert (changed["interval_hours"], changed["outcome"], changed["email"]) == (
        6,
        "staged",
        "no_address",
    )
    assert changed["notices"][0]["edition"] == str(Edition.objects.last().uid)

    rita = Api(reviewer)
    assert rita.get("/watches", regulation="robots").json()["items"] == [rita.get(ROUTE).json()]
    refused = (rita.post(ROUTE), rita.delete(ROUTE), rita.post(f"{ROUTE}/check"))
    assert {each.status_code for each in (*refused, Api(consumer).get(ROUTE))} == {403}
    assert (api.delete(ROUTE).status_code, api.get(ROUTE).status_code) == (204, 404)
