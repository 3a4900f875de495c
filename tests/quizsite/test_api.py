import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from generation.models import QuestionDraft
from quizsite.accounts import keys
from quizsite.accounts.models import ApiKey
from review import decisions
from tests.support.api import Api, error_of
from tests.support.laws import SAMPLE, SAMPLE_SLUG, chunk
from tests.support.reviewing import bank, reword, seen
from tests.support.uploading import read_uploads
from tests.support.work import PRICED_MODEL, generate, work


@pytest.fixture
def accepted_bank(edition, reviewer):
    generate(edition, model="rules")
    for question in QuestionDraft.objects.all():
        decisions.accept(seen(question), reviewer)
    return bank()


def test_a_key_works_in_either_header_until_it_is_revoked(consumer):
    key = Api(consumer).key
    both = [{"Authorization": f"Bearer {key}"}, {"X-API-Key": key}]

    assert [Client().get("/api/v1/questions", headers=h).status_code for h in both] == [200, 200]
    assert key not in json.dumps(list(ApiKey.objects.values()), default=str)

    keys.revoke(ApiKey.objects.all())
    for headers in [*both, {}, {"X-API-Key": "wrong"}]:
        assert error_of(Client().get("/api/v1/questions", headers=headers)) == (401, "unauthorized")


def test_a_key_dies_with_its_account_and_a_login_is_no_key(client, editor):
    api = Api(editor)
    client.force_login(editor)
    assert client.get("/api/v1/questions").status_code == 401

    editor.is_active = False
    editor.save()
    assert api.get("/questions").status_code == 401


def test_a_key_never_exceeds_its_scope_or_its_users_rights(question, consumer, reviewer, editor):
    def statuses(api):
        return [
            api.get("/questions").status_code,
            api.get("/regulations").status_code,
            api.get("/questions", status="pending").status_code,
            api.get("/runs").status_code,
            api.post(f"/questions/{question.uid}/reviews", action="accept", revision=1).status_code,
            api.upload(SAMPLE.read_bytes()).status_code,
            api.post("/runs", regulation=SAMPLE_SLUG, model="rules").status_code,
        ]

    assert statuses(Api(consumer)) == [200, 200, 403, 403, 403, 403, 403]
    assert statuses(Api(reviewer)) == [200, 200, 200, 200, 201, 403, 403]
    assert statuses(Api(editor, "read")) == [200, 200, 200, 200, 403, 403, 403]
    assert statuses(Api(editor)) == [200, 200, 200, 200, 201, 202, 202]


@pytest.mark.parametrize("rejected", [False, True])
def test_a_pending_or_rejected_question_never_reaches_a_consumer(
    question, consumer, reviewer, rejected
):
    if rejected:
        decisions.reject(seen(question), reviewer, "No.")
    api, path = Api(consumer), f"/questions/{question.uid}"

    assert api.get("/questions").json() == {"items": [], "next": None}
    assert api.get("/export").json() == {"format_version": 1, "questions": []}
    assert error_of(api.get(path)) == (404, "not_found")
    for response in (
        api.get(path, latest="true"),
        api.get(f"{path}/reviews"),
        api.get("/export", status="all"),
        api.get("/questions", status="rejected"),
        api.get(f"/runs/{question.job.run.uid}"),
    ):
        assert error_of(response) == (403, "forbidden")


def test_a_consumer_gets_the_accepted_revision_while_an_edit_waits(question, consumer, reviewer):
    decisions.accept(seen(question), reviewer)
    reword(question, reviewer)
    path = f"/questions/{question.uid}"

    assert Api(consumer).get(path).json() == bank()[0]
    assert Api(reviewer).get(path, latest="true").json()["revision"] == 2


def test_pages_and_the_export_give_the_whole_bank_once(accepted_bank, consumer):
    api, items, query = Api(consumer), [], {"limit": 7}
    while query.get("cursor", "") is not None:
        body = api.get("/questions", **query).json()
        items += body["items"]
        query["cursor"] = body["next"]

    assert items == accepted_bank
    assert api.get("/export", format="json", regulation=SAMPLE_SLUG).json()["questions"] == items


@pytest.mark.once
def test_a_longer_page_takes_no_more_queries(accepted_bank, consumer):
    api, counts = Api(consumer), []
    api.get("/auth/me")
    for limit in (1, 100):
        with CaptureQueriesContext(connection) as queries:
            api.get("/questions", limit=limit)
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_filters(accepted_bank, consumer):
    def ids(**query):
        return [item["id"] for item in Api(consumer).get("/questions", **query).json()["items"]]

    on_reporting = [q["id"] for q in accepted_bank if q["evidence"][0]["provision"] == "Article 8"]
    assert ids(provision="article 8") == on_reporting != []
    for name in ("focus", "difficulty", "type", "language", "regulation"):
        value = accepted_bank[0][name]
        assert ids(**{name: value}) == [q["id"] for q in accepted_bank if q[name] == value]
    assert ids(language="de") == ids(type="essay") == []


def test_reviewing(question, reviewer):
    api, path = Api(reviewer), f"/questions/{question.uid}/reviews"

    assert error_of(api.post(path, action="reject", revision=1)) == (422, "invalid")
    assert api.post(path, action="improve", revision=1, comment="Harder.").json()["run_id"]
    work()
    assert error_of(api.post(path, action="accept", revision=1)) == (409, "conflict")
    assert api.post(path, action="accept", revision=2).json()["question"]["status"] == "accepted"
    assert [(r["action"], r["revision"], r["reviewer"]) for r in api.get(path).json()["items"]] == [
        ("improve", 1, "rita"),
        ("accept", 2, "rita"),
    ]


@pytest.mark.once
def test_a_stale_acceptance_does_not_overturn_a_rejection(question, reviewer, editor):
    path = f"/questions/{question.uid}/reviews"
    Api(reviewer).post(path, action="reject", revision=1, comment="Wrong.")

    assert error_of(Api(editor).post(path, action="accept", revision=1)) == (409, "conflict")
    assert Api(editor).post(path, action="accept", revision=1, status="rejected").status_code == 201


def test_uploading_reading_and_running(editor, modelserver):
    api = Api(editor)
    data = json.dumps([chunk()]).encode()
    assert api.upload(data, slug="code").json()["created"] is True
    read_uploads()
    assert api.upload(data, slug="code").json()["created"] is False
    assert api.get("/regulations/code").json()["status"] == "ready"
    assert api.get("/regulations/code/chunks").json()["items"][0]["content"] == chunk()["content"]

    request = {"regulation": "code", "only": ["Article 8"], "model": PRICED_MODEL}
    assert api.post("/runs", **request, dry_run=True).json()["calls"] == 9
    path = f"/runs/{api.post('/runs', **request, budget_tokens=10).json()['id']}"
    work()
    assert api.get(path).json()["status"] == "paused"
    assert (
        api.client.post(f"/api/v1{path}/resume", "", content_type="application/json").status_code
        == 202
    )
    work()

    run = api.get(path).json()
    assert (run["status"], len(run["question_ids"]), len(run["jobs"][0]["calls"])) == (
        "completed",
        2,
        9,
    )
    assert run["cost_usd"] > 0
    assert len(api.get("/runs").json()["items"]) == 1


def test_bad_requests_get_one_error_shape(edition, editor):
    api = Api(editor)
    broken_json = api.client.post("/api/v1/runs", "{", content_type="application/json")
    cases = [
        (api.get("/nothing"), 404),
        (api.client.delete("/api/v1/questions"), 405),
        (broken_json, 400),
        (api.get("/questions/not-an-id"), 404),
        (api.get("/runs/not-an-id"), 404),
        (api.get("/regulations/%00"), 404),
        (api.get("/questions", regulation="unknown"), 404),
        (api.get("/questions", cursor="x"), 422),
        (api.get("/questions", focus="\x00"), 422),
        (api.get("/export", format="pdf"), 422),
        (api.upload(b""), 422),
        (api.upload(b"[]", slug="Not a slug"), 422),
        (api.post("/runs", regulation=SAMPLE_SLUG, onyl=["Article 8"]), 422),
        (api.post("/runs", regulation=SAMPLE_SLUG, only=["Article 99"]), 422),
        (api.post("/runs", regulation=SAMPLE_SLUG, model="anthropic"), 422),
        (api.post("/runs", regulation=SAMPLE_SLUG, budget_usd=-1), 422),
    ]

    assert [error_of(response)[0] for response, _ in cases] == [status for _, status in cases]


def test_health_and_docs_need_no_key_and_no_other_host(client, db):
    docs = client.get("/api/v1/docs").text

    assert [client.get(path).json()["status"] for path in ("/healthz", "/health")] == ["ok"] * 2
    assert "/static/ninja/" in docs
    assert "https://" not in docs
    assert "/api/v1/questions" in client.get("/api/v1/openapi.json").json()["paths"]
