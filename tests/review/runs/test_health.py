"""The Health page and `quizsite doctor`."""

import io
import socket
import threading

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from generation.environment import ConfigError
from generation.models import ModelConfiguration
from generation.models.runs import Worker
from regulations import stored_files
from review import health
from tests.modelserver import Fault
from tests.support.work import start

PAGE, TEST = reverse("review:health"), reverse("review:health_test")
STORAGE = f"{PAGE}?check=storage"

pytestmark = pytest.mark.django_db


@pytest.fixture
def editors_client(admin_client):
    """Needs no worker, and so no database that has to be emptied afterwards."""
    return admin_client


@pytest.fixture
def silent_broker(settings, monkeypatch):
    """A socket that takes connections, and says nothing."""
    monkeypatch.setattr(health, "BROKER_SECONDS", 0.3)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        settings.EXTERNAL_BROKER_URL = f"redis://:hunter2-hunter2@127.0.0.1:{port}/0"
        yield listener


def doctor(*options):
    out, status = io.StringIO(), 0
    try:
        call_command("doctor", *options, stdout=out)
    except SystemExit as stop:
        status = stop.code
    return status, out.getvalue()


def test_the_page_and_the_command_agree_and_call_no_provider(editors_client, modelserver):
    Worker.objects.create(name="one", seen_at=timezone.now())
    ModelConfiguration.objects.create(name="Exam", fallback="cohere:large", judge="local:wise")
    response, (status, printed) = editors_client.get(PAGE), doctor()

    for check in [each for each in response.context["checks"][:5] if hasattr(each, "state")]:
        assert f"{check.state:<6}{check.name}: {check.message}" in printed
    for words in ("1 worker", "1 key in OPENAI_API_KEY", "COHERE_API_KEY is unset", "wise"):
        assert words in response.text
        assert words in printed
    for secret in ("test-key", modelserver.url):
        assert secret not in response.text + printed
    assert (status, modelserver.calls) == (0, [])


def test_a_test_calls_each_model_with_each_key_and_shows_none(
    editors_client, modelserver, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "secret-good, secret-bad")
    ModelConfiguration.objects.create(
        name="Exam", fallback="openai:new", judge="openai:old", is_default=True
    )

    def script(call):
        if call.api_key == "secret-bad":
            return Fault.bad_key()
        return Fault.retired_model() if call.model == "old" else Fault.truncated()

    modelserver.script = script
    html = editors_client.post(TEST, {"provider": "openai"}).text

    assert len({(call.model, call.api_key) for call in modelserver.calls}) == 4
    status, printed = doctor("--test")
    for said in (html, printed):
        assert "new, with key 1 of 2: it answered." in said
        assert "new, with key 2 of 2: openai refused the key" in said
        assert "old, with key 1 of 2: openai has no model" in said
        assert "secret-" not in said
    assert status == 1
    assert editors_client.post(TEST, {"provider": "nowhere"}).status_code == 404


def test_a_reviewer_may_look_but_not_test(client, reviewer, edition, modelserver):
    start(edition, "Article 8")
    client.force_login(reviewer)
    html = client.get(PAGE).text

    assert ("holds up 1 run" in html, TEST in html) == (True, False)
    assert client.post(TEST, {"provider": "openai"}).status_code == 403


def test_the_page_does_not_wait_for_a_broker_that_hangs(editors_client, silent_broker):
    html = editors_client.get(PAGE).text
    assert html.count("It has not answered yet") == 2
    assert reverse("review:health_broker") in html

    assert "Cannot be reached" in editors_client.get(reverse("review:health_broker")).text


def test_the_page_checks_the_storage_and_shows_no_secret(
    editors_client, settings, tmp_path, monkeypatch
):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "hunter2-hunter2")
    settings.MEDIA_ROOT = tmp_path / "uploads"
    working = editors_client.get(STORAGE).text
    settings.MEDIA_ROOT = tmp_path / "hunter2-hunter2"
    settings.MEDIA_ROOT.write_text("A file, where a folder should be.")
    failing = editors_client.get(STORAGE).text

    assert ("Working" in working, "Uploads are kept in the folder" in working) == (True, True)
    assert ("Failing" in failing, "Cannot use the folder" in failing) == (True, True)
    assert "hunter2" not in failing


def test_the_page_does_not_wait_for_a_storage_that_hangs(editors_client, monkeypatch):
    over = threading.Event()
    monkeypatch.setattr(stored_files, "try_out", over.wait)
    monkeypatch.setattr(health, "STORAGE_SECONDS", 0.01)
    try:
        page, part = editors_client.get(PAGE).text, editors_client.get(STORAGE).text
    finally:
        over.set()

    assert f'hx-get="{STORAGE}"' in page
    assert "for uploads: it does not answer" in part


def test_a_broker_that_is_down_or_misnamed_fails_without_its_password(silent_broker, settings):
    silent_broker.shutdown(socket.SHUT_RDWR)
    down = doctor()
    settings.EXTERNAL_BROKER_URL = "redis://127.0.0.1:hunter2/0"
    misnamed = doctor()

    assert (down[0], misnamed[0]) == (1, 1)
    assert "fail  Broker: Cannot be reached" in down[1]
    assert "fail  Broker: CELERY_BROKER_URL must look like" in misnamed[1]
    assert "hunter2" not in down[1] + misnamed[1]


@pytest.mark.once
@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("QUIZSITE_MODEL", "nowhere:x", "Unknown provider"),
        ("QUIZSITE_MODEL", "mistral", "set MISTRAL_API_KEY"),
        ("QUIZSITE_TIMEOUT", "soon", "QUIZSITE_TIMEOUT is"),
        ("QUIZSITE_MODEL_JUGDE", "openai", "QUIZSITE_MODEL_JUGDE names no role"),
    ],
)
def test_the_page_names_a_wrong_setting(editors_client, monkeypatch, variable, value, cause):
    monkeypatch.setenv(variable, value)
    html = editors_client.get(PAGE).text

    assert cause in html
    assert "Failing" in html


@pytest.mark.parametrize("variable", ["QUIZSITE_FALLBACK_MODEL_JUGDE", "QUIZSITE_STOP_GRACE"])
def test_the_command_refuses_a_wrong_setting(monkeypatch, variable):
    monkeypatch.setenv(variable, "openai")

    with pytest.raises(ConfigError, match=variable):
        doctor()
