"""The processes of compose.yaml, run directly on PostgreSQL and a Redis of their own."""

import os
import re
import threading
import time
from urllib.parse import urlsplit

import httpx
import pytest

from tests.deployment.stack import Stack
from tests.deployment.storages import aws_environment
from tests.support.laws import SAMPLE
from tests.support.site import PATIENCE_SECONDS, wait_for

pytestmark = pytest.mark.skipif(
    not os.environ.get("TEST_DATABASE_URL"), reason="needs PostgreSQL at TEST_DATABASE_URL"
)
PROCESSES = ("web", "web-2", "worker", "scheduler")


@pytest.fixture
def stack(site, modelserver, request, tmp_path):
    """`site` lends its database. Uploads go to a bucket if there is an S3 server."""
    database_url = site.env["DATABASE_URL"]
    env_file = modelserver.environment("openai") | {
        "POSTGRES_PASSWORD": urlsplit(database_url).password or "unused",
        "REDIS_PASSWORD": "0a1b2c",
        "QUIZSITE_SECRET_KEY": "0123456789abcdef" * 4,
        "QUIZSITE_STORAGE_URL": (tmp_path / "uploads").as_uri(),
        "QUIZSITE_EMBEDDINGS": "false",
    }
    if os.environ.get("TEST_MOTO_SERVER"):
        env_file |= aws_environment(request.getfixturevalue("s3_port"))
        env_file["QUIZSITE_STORAGE_URL"] = "s3://uploads/compose"
    stack = Stack(tmp_path, database_url, env_file)
    yield stack
    stack.kill()


def client(stack, name):
    return httpx.Client(base_url=stack.url(name), timeout=PATIENCE_SECONDS)


def submit(browser, address, **fields):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.get(address).text)[1]
    reply = browser.post(address, data=fields | {"csrfmiddlewaretoken": token})
    assert reply.status_code == 302, reply.text
    return reply.headers["Location"]


def settled(api, address):
    def final():
        # Asking more often would take the processor from the worker.
        time.sleep(0.3)
        found = api.get(address).raise_for_status().json()
        return found["status"] not in ("queued", "reading", "running") and found

    return wait_for(final, address)


def test_a_law_becomes_a_bank_on_processes_that_share_no_home(stack, modelserver):
    stack.start("redis")
    assert stack.start("migrate").wait(PATIENCE_SECONDS) == 0, stack.log("migrate")
    assert not stack.is_healthy("web")
    for name in PROCESSES:
        stack.start(name)
    password = stack.run("adduser", "eddie", "--role", "editor").split()[-1]
    for name in ("redis", *PROCESSES):
        stack.wait_until_healthy(name)

    with client(stack, "web") as api, client(stack, "web-2") as browser:
        login = api.post("/api/v1/auth/login", json={"username": "eddie", "password": password})
        api.headers["Authorization"] = f"Bearer {login.json()['access_token']}"
        sent = api.post("/api/v1/regulations", files={"file": ("law.html", SAMPLE.read_bytes())})
        law = settled(api, f"/api/v1/regulations/{sent.raise_for_status().json()['slug']}")
        assert law["status"] == "ready", law

        order = {"regulation": law["slug"], "only": ["Article 8"], "profile": "fast"}
        run = api.post("/api/v1/runs", json=order).raise_for_status().json()
        assert settled(api, f"/api/v1/runs/{run['id']}")["status"] == "completed"
        first, _ = api.get("/api/v1/questions?status=pending").json()["items"]
        decision = {"action": "accept", "revision": first["revision"]}
        api.post(f"/api/v1/questions/{first['id']}/reviews", json=decision).raise_for_status()
        assert [each["id"] for each in api.get("/api/v1/questions").json()["items"]] == [
            first["id"]
        ]

        # One web process makes the file, and the other sends it in the same session.
        submit(browser, "/admin/login/", username="eddie", password=password)
        report = submit(browser, "/admin/export/", format="json")
        file = browser.get(f"{stack.url('web')}{report}file/").raise_for_status().json()
        assert [each["id"] for each in file["questions"]] == [first["id"]]

        # The worker is stopped during a call, and stores its reply first.
        asked, answer = threading.Event(), threading.Event()
        modelserver.calls.clear()
        modelserver.script = lambda call: asked.set() or (answer.wait(PATIENCE_SECONDS) and None)
        run = api.post("/api/v1/runs", json=order | {"only": ["Article 6"]}).json()
        assert asked.wait(PATIENCE_SECONDS)
        stack.ask_to_stop("worker")
        wait_for(lambda: "stopping" in stack.log("worker").lower(), "the worker to begin to stop")
        answer.set()
        assert stack.exit_status("worker") == 0, stack.log("worker")
        assert api.get(f"/api/v1/runs/{run['id']}").json()["calls"] == len(modelserver.calls) > 0

    for name in ("web", "web-2", "scheduler"):
        stack.ask_to_stop(name)
    for name in PROCESSES:
        assert stack.exit_status(name) == 0, stack.log(name)
        assert "Traceback" not in stack.log(name)
