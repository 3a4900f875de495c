import asyncio
import json

import pytest

from quizsite import body_limit
from regulations.ingest import ingest
from regulations.models import Upload
from regulations.uploads import receiving
from tests.support.api import Api, error_of
from tests.support.laws import SAMPLE, SAMPLE_SLUG
from tests.support.uploading import read_uploads
from tests.support.web import fake_web, reply

LAW = SAMPLE.read_bytes()
LATER = LAW.replace(b"72 hours", b"48 hours")
MENU = b"<html><body><nav>Menu</nav></body></html>"


@pytest.fixture
def api(editor):
    return Api(editor)


@pytest.mark.once
def test_a_file_alone_gets_a_slug_to_poll_which_it_keeps(api):
    response = api.upload(LAW, "Robot Code.html")
    assert (response.status_code, response.json()["slug"]) == (202, "robot-code")
    assert api.get("/regulations/robot-code").json()["status"] == "queued"
    assert error_of(api.get("/regulations/robot-code/chunks")) == (409, "conflict")
    assert api.upload(MENU, "Robot Code.html").json()["slug"] == "robot-code-2"

    read_uploads()
    ready = api.get("/regulations/robot-code").json()
    [edition] = ready["editions"]
    assert (ready["slug"], ready["status"], ready["edition"]) == (
        "robot-code",
        "ready",
        edition["id"],
    )
    assert edition["title"] in edition["citation"]
    assert "12 articles" in edition["contents"]


@pytest.mark.once
def test_a_file_that_joins_a_regulation_is_still_found_at_the_slug_it_got(api, edition):
    slug = api.upload(LATER, "later.html").json()["slug"]
    read_uploads()
    ready = api.get(f"/regulations/{slug}").json()

    assert (ready["slug"], ready["status"], len(ready["editions"])) == (SAMPLE_SLUG, "ready", 2)
    assert api.get(f"/regulations/{slug}/chunks").json()["items"]


@pytest.mark.once
def test_a_failure_is_polled_with_its_cause_until_a_later_text_is_stored(api, edition):
    response = api.upload(MENU, "menu.html", slug=SAMPLE_SLUG)
    assert response.json()["status"] == "queued"
    read_uploads()
    failed = api.get(f"/regulations/{SAMPLE_SLUG}").json()
    assert (failed["status"], len(failed["editions"])) == ("failed", 1)
    assert failed["message"].startswith("Cannot read menu.html: ")

    ingest(LATER, "later.html")
    assert api.get(f"/regulations/{SAMPLE_SLUG}").json()["status"] == "ready"
    assert api.client.get(response["Location"]).json()["status"] == "failed"


def test_a_celex_number_is_fetched_and_a_private_address_fails(api, monkeypatch):
    with fake_web(monkeypatch) as web:
        web.pages["/celex/32030R0001"] = reply(LAW)
        slugs = [
            api.client.post("/api/v1/regulations", {"url": url}).json()["slug"]
            for url in ("celex:32030R0001", web.url("/secret", "inside.test"))
        ]
        read_uploads()
    act, private = (api.get(f"/regulations/{slug}").json() for slug in slugs)

    assert act["editions"][0]["source_url"].endswith("CELEX:32030R0001")
    assert (private["status"], web.private.requests) == ("failed", [])
    assert "not a public address" in private["message"]


def test_what_can_be_refused_at_once_is_and_nothing_is_kept(api, monkeypatch):
    monkeypatch.setattr(receiving, "MAX_FILE_BYTES", len(LAW))
    responses = [
        api.upload(LAW + b" "),
        api.upload(b""),
        api.upload(LAW, url="celex:32030R0001"),
        api.client.post("/api/v1/regulations", {}),
        api.client.post("/api/v1/regulations", {"url": "celex:robots"}),
    ]

    assert list(map(error_of, responses)) == [(413, "too_large"), *[(422, "invalid")] * 4]
    assert not Upload.objects.exists()


@pytest.mark.parametrize(("headers", "pieces_read"), [([(b"content-length", b"11")], 0), ([], 3)])
def test_a_body_over_the_limit_is_not_received(monkeypatch, headers, pieces_read):
    monkeypatch.setattr(body_limit, "MAX_BODY_BYTES", 10)
    read, sent = [], []

    async def application(scope, receive, send):
        for _ in range(9):
            if (await receive())["type"] == "http.disconnect":
                return

    async def receive():
        read.append({"type": "http.request", "body": b"four", "more_body": True})
        return read[-1]

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "path": "/api/v1/regulations", "headers": headers}
    asyncio.run(body_limit.with_body_limit(application)(scope, receive, send))

    assert (len(read), sent[0]["status"]) == (pieces_read, 413)
    assert json.loads(sent[1]["body"])["error"]["code"] == "too_large"
