"""A run's events, through the ASGI application on a real socket."""

import contextlib
import http.client
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvicorn
from django.db import OperationalError, connection
from django.db.backends.signals import connection_created
from django.test import Client
from django.urls import reverse

from generation.models import AgentCall, Step
from generation.runs import control, feed, steps
from quizsite import serving
from quizsite.accounts import keys
from quizsite.accounts.models import ApiKey
from review import event_streams
from tests.support.site import PATIENCE_SECONDS, wait_for
from tests.support.watching import events_in, events_of, step_numbers
from tests.support.work import generate, start, work

pytestmark = pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")


@pytest.fixture
def watch(reviewer, monkeypatch):
    """Opens a run's stream with a reviewer's key, or at the page's address with those headers."""
    monkeypatch.setattr(event_streams, "POLL_SECONDS", 0.02)
    key, listener = keys.issue(ApiKey(user=reviewer)), serving.listen("127.0.0.1", 0)
    config = uvicorn.Config("quizsite.asgi:application", lifespan="off", log_config=None)
    server, address = uvicorn.Server(config), listener.getsockname()
    web = threading.Thread(target=server.run, args=([listener],))
    web.start()

    def open_stream(run, **headers):
        path = f"/api/v1/runs/{run.uid}/stream"
        if "Cookie" in headers:
            path = reverse("review:run_stream", args=[run.uid])
        link = http.client.HTTPConnection(*address, timeout=PATIENCE_SECONDS)
        links.callback(link.close)
        link.request("GET", path, headers={"X-API-Key": key, **headers})
        response = links.enter_context(link.getresponse())
        assert response.headers["Content-Type"] == "text/event-stream"
        return events_in(response)

    with contextlib.ExitStack() as links:
        yield open_stream
    server.should_exit = True
    web.join()


def until(events, wanted="progress"):
    heard = []
    while not heard or heard[-1][0] != wanted:
        heard.append(next(events))
    return heard


def test_early_late_and_returning_viewers_hear_each_step_once(
    edition, modelserver, watch, monkeypatch
):
    monkeypatch.setattr(feed, "STEPS_AT_ONCE", 7)
    run = start(edition, "Article 7", "Article 8")
    early = watch(run)
    [(_, _, waiting)] = until(early)
    assert (waiting["status"], waiting["no_worker"]) == ("queued", True)

    work()
    run.refresh_from_db()
    heard, late = list(early), list(watch(run))

    assert step_numbers(heard) == step_numbers(late) == list(range(1, 15))
    assert step_numbers(watch(run, **{"Last-Event-ID": "9"})) == [10, 11, 12, 13, 14]
    assert [name for name, _, _ in late] == ["step"] * 14 + ["progress", "end"]
    assert heard[-2:] == late[-2:]
    *told, progress, end = (data for _, _, data in late)
    assert [step["kind"] for step in told[:7]] == ["started", *["call"] * 5, "finished"]
    assert (told[5]["call"]["title"], told[6]["message"]) == ("Judge", "2 questions kept.")
    calls = [step["call"] for step in told if step["call"]]
    assert [call["id"] for call in calls] == list(AgentCall.objects.values_list("pk", flat=True))
    assert sum(call["input_tokens"] for call in calls) == progress["input_tokens"] > 0
    assert sum(call["cost_usd"] for call in calls) == pytest.approx(float(run.cost_usd))
    assert (progress["questions"]["pending"], progress["actions"]) == (4, [])
    assert end == {"status": "completed"}


def test_steps_that_are_stored_at_once_reach_a_viewer_without_gaps(edition, watch):
    run = start(edition, "Article 8", model="rules")
    events = watch(run)

    def record_some(_):
        with contextlib.closing(connection):
            for _ in range(15):
                steps.record(run.pk, Step.Kind.RESUMED)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(record_some, range(4)))
    control.cancel(run.pk)

    assert step_numbers(events) == list(range(1, 62))


def test_waiting_viewers_hold_no_thread_and_no_connection(edition, watch):
    run, opened = start(edition, "Article 8", model="rules"), set()

    def note(connection, **_):
        opened.add(connection)

    connection_created.connect(note)
    until(watch(run))
    threads = threading.active_count()
    viewers = [watch(run) for _ in range(8)]
    for viewer in viewers:
        until(viewer)

    # The second poller may have started meanwhile.
    wait_for(lambda: threading.active_count() <= threads + 1, "the requests' threads to end")
    wait_for(lambda: not any(each.connection for each in opened.copy()), "connections to close")
    assert len(opened) > len(viewers)
    control.cancel(run.pk)
    assert {list(viewer)[-1][0] for viewer in viewers} == {"end"}


def test_a_stream_stops_once_its_key_is_revoked_or_its_viewer_signs_out(
    edition, watch, editors_client
):
    run = start(edition, "Article 8", model="rules")
    cookie = f"sessionid={editors_client.cookies['sessionid'].value}"
    viewers = [watch(run), watch(run, Cookie=cookie)]
    for viewer in viewers:
        until(viewer)

    keys.revoke(ApiKey.objects.all())
    editors_client.logout()
    control.pause(run.pk, "Not for them.")

    assert [list(viewer) for viewer in viewers] == [[], []]


def test_a_quiet_stream_has_a_heartbeat_and_ends_with_its_database(edition, watch, monkeypatch):
    monkeypatch.setattr(event_streams, "HEARTBEAT_SECONDS", 0.05)
    events = watch(start(edition, "Article 8", model="rules"))
    assert [name for name, _, _ in until(events, "heartbeat")] == ["progress", "heartbeat"]

    def fail(_):
        raise OperationalError("It has gone.")

    monkeypatch.setattr(event_streams, "pulse", fail)
    assert {name for name, _, _ in events} <= {"heartbeat"}


def test_the_route_checks_who_asks_and_from_where(edition, api, consumer, editors_client):
    run = generate(edition, "Article 8", model="rules")
    path, key = f"/api/v1/runs/{run.uid}/stream", keys.issue(ApiKey(user=consumer))
    secret = api.defaults["HTTP_X_API_KEY"]

    assert step_numbers(events_of(api.get(path))) == [1, 2]
    assert step_numbers(events_of(api.get(path, {"after": 1}))) == [2]
    assert step_numbers(events_of(api.get(f"{path}?after=0", headers={"Last-Event-ID": "2"}))) == []
    assert Client().get(path, {"token": secret}).status_code == 401
    assert Client().get(path, headers={"X-API-Key": key}).status_code == 403
    assert api.get("/api/v1/runs/12345678/stream").status_code == 404
    for wrong in ("x", "-1", "1" * 30):
        headers = {"Last-Event-ID": wrong}
        assert "number of a step" in api.get(path, headers=headers).json()["error"]["message"]
        page = editors_client.get(reverse("review:run_stream", args=[run.uid]), headers=headers)
        assert page.status_code == 400
