"""Real processes in production settings, logging at DEBUG, with a canary for every secret.

EVERY_PROVIDER=1 adds the other four SDKs and the embedding model, which must be downloaded.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

import psycopg
import pytest

from tests.modelserver import Fault, ModelServer, answers
from tests.quizsite.security import support
from tests.quizsite.security.support import HOST, PUBLIC_URL, ask
from tests.support.api import PASSWORD
from tests.support.laws import SAMPLE
from tests.support.site import Site, production_services, wait_for

IS_FULL = bool(os.environ.get("EVERY_PROVIDER"))
ROLES = {"CONCEPTUAL": "anthropic", "PRACTICAL": "google", "VALIDATOR": "mistral"}
ROLES |= {"JUDGE": "cohere"}
SET_UP = f"""
import json, pathlib
from django.core.management import call_command
from quizsite.accounts import invitations, keys, roles
from quizsite.accounts.models import ApiKey
from regulations.ingest import ingest
call_command("check", "--deploy", "--fail-level=WARNING")
user = roles.create_user("eddie", "editor")
user.set_password({PASSWORD!r})
user.save()
law = ingest(pathlib.Path({str(SAMPLE)!r}).read_bytes(), "law.html").edition.regulation.slug
key, link = keys.issue(ApiKey(user=user, scope="write")), invitations.issue(user, "Ines")[1]
print(json.dumps([law, key, link]))
"""


def through_proxy(server, path, body=None, client="192.0.2.1", **headers):
    forwarded = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": client}
    return ask(server, path, body, **forwarded, **headers)


def log_in(server, password=PASSWORD, **options):
    body = {"username": "eddie", "password": password}
    return through_proxy(server, "/api/v1/auth/login", body, **options)


def echo_the_key(call):
    said = f"You sent {call.api_key}"
    if "Article 9 " in answers.section(call, "source"):
        return Fault("status", code=400, message=said)
    return answers.answer(call) | {"skip_reason": said} if call.role == "practical" else None


@pytest.fixture(scope="module")
def live(tmp_path_factory, _migrated_site):
    """Two web processes and a worker, after a run in which the provider echoed its key."""
    site = Site(tmp_path_factory.mktemp("production"))
    with (
        ModelServer() as models,
        support.langsmith_stand_in() as langsmith,
        production_services(site, copy_of=_migrated_site),
    ):
        models.script = echo_the_key
        site.langsmith, site.connections = langsmith, site.folder / "connections"
        site.env |= _environment(site, models)
        site.set_up = site.run("shell", "--no-imports", "-c", SET_UP)
        law, site.key, site.link = json.loads(site.set_up.stdout.splitlines()[-1])
        try:
            site.web, site.other_web = site.serve("serve"), site.serve("serve", "--no-worker")
            site.shown = _use(site, law)
            yield site
        finally:
            site.stop()


def _environment(site, models):
    providers = models.environment() if IS_FULL else models.environment("openai")
    broker = filter(None, [site.env.get("CELERY_BROKER_URL")])
    variables = {
        **{name: value.replace("test-key", "canary") for name, value in providers.items()},
        **support.watching(site.connections, models.url, *broker),
        "DJANGO_SETTINGS_MODULE": "quick_settings",
        "QUIZSITE_PUBLIC_URL": PUBLIC_URL,
        "QUIZSITE_LOG_LEVEL": "debug",
        "QUIZSITE_MODEL": "openai:gpt-6.2-sol",
        "OPENAI_LOG": "debug",
        "LANGSMITH_TRACING": "true",
        "LANGSMITH_ENDPOINT": site.langsmith.url,
        "LANGSMITH_API_KEY": "canary-langsmith",
    }
    if IS_FULL:
        variables |= {f"QUIZSITE_MODEL_{role}": f"{name}:any" for role, name in ROLES.items()}
        variables |= {"QUIZSITE_EMBEDDINGS": "true", "HF_ENDPOINT": site.langsmith.url}
    return variables


def _use(site, law):
    """Everything that the site has then shown."""
    web, key = site.web, {"Authorization": f"Bearer {site.key}"}
    wanted = {"regulation": law, "only": ["Article 8", "Article 9"], "profile": "fast"}
    started = through_proxy(web, "/api/v1/runs", wanted, Idempotency_Key="once", **key)
    site.run_id = json.loads(started.text)["id"]
    run = f"/api/v1/runs/{site.run_id}"
    site.token = json.loads(log_in(web).text)["access_token"]
    # It lasts as long as the run, and the other process takes the token only if it has the secret.
    stream = through_proxy(site.other_web, f"{run}/stream?token={site.token}")
    site.session = _sign_in(web, PASSWORD).getheader("Set-Cookie")
    cookie = {"Cookie": re.search(r"sessionid=\w+", site.session)[0]}
    parts = ("", "jobs/0/", "jobs/1/")
    pages = ["health/", *(f"generation/agentrun/{site.run_id}/{part}" for part in parts)]
    replies = [
        stream,
        through_proxy(web, run, **key),
        through_proxy(web, "/api/v1/questions?status=pending", **key),
        through_proxy(web, "/api/v1/docs"),
        *(through_proxy(web, f"/admin/{page}", **cookie) for page in pages),
    ]
    invitation = through_proxy(web, f"/invitation/{site.link}/")
    assert [reply.status for reply in (*replies, invitation)] == [200] * (len(replies) + 1)
    assert json.loads(replies[1].text)["status"] == "completed_with_errors"
    return "".join(reply.text for reply in replies)


def _sign_in(server, password, **options):
    token = "a" * 32
    form = urlencode({"username": "eddie", "password": password, "csrfmiddlewaretoken": token})
    headers = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    return through_proxy(server, "/admin/login/", form, Origin=PUBLIC_URL, **headers, **options)


def stored_by(site):
    """Every byte of the database, the queue and the uploads."""
    home = Path(site.env["QUIZSITE_HOME"])
    stored = b""
    for path in home.rglob("*"):
        if path.is_file() and path.name != "secret":
            stored += path.read_bytes()
    if url := site.env.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            tables = database.execute("SELECT relname FROM pg_stat_user_tables").fetchall()
            for (table,) in tables:
                stored += repr(database.execute(f'SELECT * FROM "{table}"').fetchall()).encode()
    return stored.decode("latin-1")


def lines_of(process):
    """Standard output, which is in the same file, has only the address."""
    whole_lines = process.output().split("\n")[:-1]
    return [json.loads(line) for line in whole_lines if not line.startswith("Serving at")]


def test_check_deploy_is_clean_with_nothing_silenced(live):
    assert "System check identified no issues (0 silenced)." in live.set_up.stdout


def test_only_probes_are_answered_over_plain_http(live):
    page = ask(live.web, "/admin/", Host=HOST)

    wait_for(lambda: '"status": "ok"' in ask(live.web, "/readyz", Host="10.1.2.3").text, "ready")
    assert (page.status, page.getheader("Location")) == (301, f"{PUBLIC_URL}/admin/")
    assert "Secure" in live.session


def test_no_secret_is_logged_shown_or_stored(live):
    secret = (Path(live.env["QUIZSITE_HOME"]) / "secret").read_text()
    places = {
        "log": live.set_up.stderr + live.web.output() + live.other_web.output(),
        "pages": live.shown,
        "database": stored_by(live),
    }
    secrets = ("canary", PASSWORD, secret, live.key, live.token, live.link)

    assert [(name, s) for name, text in places.items() for s in secrets if s in text] == []
    assert all("You sent [" in places[name] for name in ("pages", "database"))
    assert "/invitation/[hidden]/" in places["log"]


def test_every_line_is_json_and_says_what_it_is_about(live):
    reply = through_proxy(live.web, "/api/v1/auth/me?page=2", client="203.0.113.5, 192.0.2.7")
    lines = lines_of(live.web)

    (request,) = [line for line in lines if line.get("request") == reply.getheader("X-Request-ID")]
    assert (request["message"], request["client"]) == ("GET /api/v1/auth/me 401", "192.0.2.7")
    assert {(live.run_id, 0), (live.run_id, 1)} <= {(x.get("run"), x.get("job")) for x in lines}
    assert {"celery", "uvicorn", "httpx2"} <= {line["logger"].split(".")[0] for line in lines}


def test_a_guesser_is_stopped_by_every_process_and_locks_nobody_else_out(live):
    servers = (live.web, live.other_web)
    # The proxy appends the address that it sees to whatever the client has claimed.
    guesses = [
        log_in(servers[n % 2], "wrong", client=f"198.51.100.{n}, 192.0.2.66") for n in range(10)
    ]

    assert {guess.status for guess in guesses} == {401}
    for server in servers:
        assert log_in(server, client="192.0.2.66").status == 429
        assert "Too many wrong passwords" in _sign_in(server, PASSWORD, client="192.0.2.66").text
        assert log_in(server, client="192.0.2.67").status == 200


def test_nothing_but_the_model_calls_left_any_process(live):
    assert "allowed socket.connect" in live.connections.read_text()
    assert (support.stopped(live.connections), live.langsmith.received) == ([], [])
    assert not re.findall(r"""<(?:script|link|img)\b[^>]*=["'](?:https?:)?//""", live.shown)


def test_the_watch_stops_and_records_what_it_was_not_told_of(tmp_path):
    with support.langsmith_stand_in() as server:
        script = f"import urllib.request; urllib.request.urlopen({server.url!r})"
        env = os.environ | support.watching(tmp_path / "connections")
        done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True)

    assert (done.returncode, server.received) == (1, [])
    assert len(support.stopped(tmp_path / "connections")) == 1
