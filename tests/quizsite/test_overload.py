"""A crowd queues for the database, and at worst gets 503. The site runs under uvicorn here."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
import uvicorn
from django.db import OperationalError, connection
from django.http import JsonResponse
from django.urls import path

from quizsite import serving, turns, urls
from quizsite.accounts import keys
from quizsite.accounts.models import ApiKey
from tests.support.api import Api, error_of
from tests.support.site import PATIENCE_SECONDS, wait_for

pytestmark = pytest.mark.urls(__name__)

POOL, TURNS = 6, 4
inside, go_on = [], threading.Event()


def slow(request):
    ApiKey.objects.exists()
    inside.append(connection.connection)
    assert go_on.wait(PATIENCE_SECONDS)
    return JsonResponse({})


def large(request):
    ApiKey.objects.exists()
    inside.append(connection.connection)
    # More than the sockets' buffers take.
    return JsonResponse({"text": "x" * 10_000_000})


def query(request):
    with connection.cursor() as cursor:
        cursor.execute(request.GET["sql"])
    return JsonResponse({})


urlpatterns = [
    *(path(route, slow) for route in ("slow", "api/slow", "api/v1/export")),
    path("large", large),
    path("query", query),
    *urls.urlpatterns,
]


class Web:
    def __init__(self, handler, listener, client, threads):
        self.turns, self.address = handler._turns, listener.getsockname()
        self.get, self._threads = client.get, threads

    def send(self, route, times):
        return [self._threads.submit(self.get, route) for _ in range(times)]

    def settle(self, working, waiting):
        wait_for(lambda: (len(inside), self.turns._waiting) == (working, waiting), "the queue")

    def connect(self, request):
        link = socket.create_connection(self.address)
        link.sendall(request.encode())
        return link


@pytest.fixture
def web(transactional_db, monkeypatch):
    monkeypatch.setenv("QUIZSITE_DATABASE_POOL", str(POOL))
    inside.clear()
    go_on.clear()
    handler, listener = turns.Handler(), serving.listen("127.0.0.1", 0)
    server = uvicorn.Server(uvicorn.Config(handler, lifespan="off", log_config=None))
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    client = httpx.Client(base_url=serving.url_of(listener), timeout=PATIENCE_SECONDS, verify=False)
    with client, ThreadPoolExecutor(60) as threads:
        yield Web(handler, listener, client, threads)
        go_on.set()
    server.should_exit = True
    thread.join()


def statuses(replies):
    return {reply.result().status_code for reply in replies}


def test_far_more_requests_than_connections_wait_their_turn(web):
    replies = web.send("/slow", 60)

    web.settle(working=TURNS, waiting=60 - TURNS)
    assert web.get("/healthz").status_code == 200
    go_on.set()

    assert statuses(replies) == {200}
    if connection.vendor == "postgresql":
        assert len(set(inside)) <= connection.pool.max_size


@pytest.mark.once
def test_the_api_and_exports_leave_turns_for_pages(web):
    replies = web.send("/api/slow", 8) + web.send("/api/v1/export", 4)

    web.settle(working=3, waiting=9)
    assert web.get("/admin/login/").status_code == 200
    go_on.set()

    assert statuses(replies) == {200}


@pytest.mark.once
@pytest.mark.parametrize(("limit", "value"), [("WAIT_SECONDS", 0.01), ("MAX_WAITING", 0)])
def test_a_queue_that_is_too_long_or_slow_gives_503(web, monkeypatch, settings, limit, value):
    settings.CORS_ALLOWED_ORIGINS = [origin := "https://lms.example.org"]
    replies = web.send("/slow", TURNS)
    web.settle(working=TURNS, waiting=0)

    with monkeypatch.context() as patch:
        patch.setattr(turns, limit, value)
        api, page = web.get("/api/v1/questions", headers={"Origin": origin}), web.get("/admin/")
    go_on.set()

    assert (api.status_code, api.json()["error"]["code"]) == (503, "unavailable")
    assert api.headers["Access-Control-Allow-Origin"] == origin
    assert page.status_code == 503 and "Quizsite is busy" in page.text
    assert api.headers["Retry-After"] == page.headers["Retry-After"] == "5"
    assert statuses(replies) == {200}
    assert web.get("/api/v1/questions").status_code == 401


def test_slow_uploads_and_downloads_hold_no_turn_or_connection(web):
    count = 2 * TURNS + 3
    upload = "POST /slow HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
    links = [web.connect(upload) for _ in range(count)]
    links += [web.connect("GET /large HTTP/1.1\r\nHost: localhost\r\n\r\n") for _ in range(count)]
    try:
        web.settle(working=count, waiting=0)
        assert web.get("/query?sql=SELECT 1").status_code == 200
    finally:
        for link in links:
            link.close()


@pytest.mark.once
def test_one_who_leaves_gives_up_a_place_in_the_queue_but_not_a_turn(web):
    request = "GET /slow HTTP/1.1\r\nHost: localhost\r\n\r\n"
    working = [web.connect(request) for _ in range(TURNS)]
    web.settle(working=TURNS, waiting=0)
    staying = web.send("/slow", 1)
    with web.connect(request):
        web.settle(working=TURNS, waiting=2)
        for link in working:
            link.close()

    web.settle(working=TURNS, waiting=1)
    go_on.set()
    assert statuses(staying) == {200}
    assert len(inside) == TURNS + 1


def test_dropped_connections_cost_only_the_request_in_flight(web):
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL at TEST_DATABASE_URL")
    with connection.cursor() as cursor, ExitStack() as held:
        pool = connection.pool
        for _ in range(pool.max_size - 2):
            idle = pool.getconn(PATIENCE_SECONDS)
            held.callback(pool.putconn, idle)
            cursor.execute("SELECT pg_terminate_backend(%s, 60000)", [idle.info.backend_pid])

    assert web.get("/query?sql=SELECT 1").status_code == 200
    cut_off = web.get("/query?sql=SELECT pg_terminate_backend(pg_backend_pid())")
    assert (cut_off.status_code, cut_off.headers["Retry-After"]) == (503, "5")
    assert web.get("/query?sql=SELECT 1").status_code == 200


def test_a_mistake_in_a_query_is_not_called_busy(web):
    assert web.get("/query?sql=SELECT * FROM nowhere").status_code == 500


@pytest.mark.once
def test_the_api_answers_503_for_a_lost_database(consumer, monkeypatch):
    api = Api(consumer)

    def lost(secret):
        raise OperationalError("the connection is lost")

    monkeypatch.setattr(keys, "find", lost)

    assert error_of(api.get("/questions")) == (503, "unavailable")
