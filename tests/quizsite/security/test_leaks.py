"""Keys stay out of error pages, commands and stored replies; stored files stay inert."""

import io

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from quizsite.accounts.models import StoredReply
from regulations.models import Edition
from review.models import Export
from tests.modelserver import Fault, answers
from tests.support.api import PASSWORD, Api, with_password
from tests.support.laws import SAMPLE
from tests.support.uploading import after_reading, send
from tests.support.work import generate

# In two parts, since a debug page shows the source around each line of its traceback.
CANARY = "cana" + "ry"


@pytest.fixture
def _secrets_in_settings(settings, monkeypatch):
    settings.SECRET_KEY = f"{CANARY}'s secret, " * 4
    settings.EXTERNAL_BROKER_URL = f"redis://:{CANARY}@broker/0"
    settings.OTHER_DATABASE = {"PASSWORD": CANARY, "OPTIONS": {"sslpassword": CANARY}}
    monkeypatch.setenv("OPENAI_API_KEY", f"sk-{CANARY}-0123")


@pytest.mark.usefixtures("_secrets_in_settings")
@pytest.mark.parametrize("accept", ["text/html", "text/plain"])
def test_a_debug_page_shows_the_error_and_no_secret(db, settings, monkeypatch, accept):
    def fail(*_, password=None, **__):
        raise RuntimeError(f"Refused sk-{CANARY}-0123")

    monkeypatch.setattr("django.contrib.auth.forms.authenticate", fail)
    headers = {"Accept": accept, "Authorization": f"Bearer {CANARY}", "Cookie": f"any={CANARY}"}

    def page():
        browser = Client(raise_request_exception=False, headers=headers)
        form = {"username": "rita", "password": CANARY}
        return browser.post(f"/admin/login/?token={CANARY}", form).text

    assert "Refused" not in page()
    settings.DEBUG = True
    shown = page()
    assert "Refused [hidden]" in shown
    assert CANARY not in shown


@pytest.mark.usefixtures("_secrets_in_settings")
def test_diffsettings_hides_secrets():
    out = io.StringIO()
    call_command("diffsettings", stdout=out)

    assert "EXTERNAL_BROKER_URL = 'redis://:[hidden]@broker/0'" in out.getvalue()
    assert "OTHER_DATABASE" in out.getvalue()
    assert CANARY not in out.getvalue()


def test_a_reply_with_a_key_or_a_token_is_not_stored_for_replay(consumer):
    api = Api(with_password(consumer), headers={"Idempotency-Key": "once"})

    assert api.post("/auth/api-keys", name="new").status_code == 201
    assert api.post("/auth/login", username="cora", password=PASSWORD).status_code == 200
    assert not StoredReply.objects.exists()


@pytest.mark.parametrize("reply", ["an error", "a question", "no JSON"])
def test_what_a_provider_echoes_of_its_key_and_address_is_not_stored(
    edition, modelserver, monkeypatch, reply
):
    monkeypatch.setenv("OPENAI_API_KEY", f"sk-{CANARY}-0123")
    address = modelserver.url.replace("//", f"//me:{CANARY}-word@")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{address}/v1")
    said = f"You sent sk-{CANARY}-0123 and {CANARY}-word"

    def script(call):
        if reply == "a question":
            return answers.answer(call) | {"skip_reason": said}
        return said if reply == "no JSON" else Fault("status", code=400, message=said)

    modelserver.script = script
    generate(edition, "Article 8")
    call_command("dumpdata", "generation", "review", stdout=(stored := io.StringIO()))

    assert "You sent [" in stored.getvalue()
    assert CANARY not in stored.getvalue()


def test_every_stored_file_is_sent_as_a_download_that_can_run_nothing(client, editor):
    page = SAMPLE.read_bytes().replace(b"</body>", b"<script>alert(1)</script></body>")
    upload = after_reading(send(editor, page, 'law".html'))
    client.force_login(editor)
    through_api = Api(editor).get("/export", format="moodle")
    client.post("/admin/export/", {"format": "moodle", "status": "all"})
    export = Export.objects.latest("pk").uid

    uploads = [
        client.get(f"/admin/regulations/regulation/uploads/{upload.uid}/file/"),
        client.get(f"/admin/regulations/regulation/editions/{Edition.objects.get().uid}/file/"),
    ]
    for response in (*uploads, through_api, client.get(f"/admin/exports/{export}/file/")):
        assert response["Content-Disposition"].startswith("attachment")
        assert response["X-Content-Type-Options"] == "nosniff"
        assert "sandbox" in response["Content-Security-Policy"].split("; ")
    for response in uploads:
        assert (response["Content-Type"], response.getvalue()) == ("application/octet-stream", page)
    for folder in ("", "/static", "/media", "/uploads"):
        assert client.get(f"{folder}/editions/{upload.sha256}").status_code == 404
    assert "sandbox" not in client.get(reverse("admin:index"))["Content-Security-Policy"]
