"""What `doctor` says of a production set-up."""

from types import SimpleNamespace

import pytest
from django.db import OperationalError

from generation.environment import ConfigError
from tests.quizsite.security.support import PUBLIC_URL, apply_production
from tests.review.runs.test_health import doctor

pytestmark = pytest.mark.django_db


def test_it_names_the_variable_for_https_and_then_approves(settings, monkeypatch):
    status, printed = doctor()
    assert (status, "QUIZSITE_PUBLIC_URL=https://" in printed) == (0, True)

    apply_production(settings, monkeypatch)
    status, printed = doctor()
    assert status == 0
    for line in (f"ok    HTTPS: {PUBLIC_URL}, behind 1 proxy", "ok    Storage", "Scheduler: "):
        assert line in printed


def test_it_fails_what_is_unsafe_or_broken_in_production(settings, monkeypatch, tmp_path):
    apply_production(settings, monkeypatch, TRUSTED_PROXIES="0")
    settings.SECRET_KEY = "ab" * 30
    (tmp_path / "file").touch()
    settings.MEDIA_ROOT = tmp_path / "file" / "uploads"
    monkeypatch.setenv("QUIZSITE_LANGSMITH", "true")

    status, printed = doctor()

    failed = [line.split()[1] for line in printed.splitlines() if line.startswith("fail")]
    assert (status, failed) == (1, ["Storage:", "HTTPS:", "Secret:", "Tracing:"])


def test_it_notes_debug_an_open_home_and_an_ignored_switch(settings, monkeypatch, tmp_path):
    (tmp_path / "notes.txt").touch()
    tmp_path.chmod(0o755)
    settings.DEBUG, settings.HOME = True, tmp_path
    monkeypatch.setenv("LANGSMITH_TRACING", "true")

    printed = doctor()[1]

    for words in ("note  Debug", "chmod 700", "LANGSMITH_TRACING is ignored"):
        assert words in printed


def test_on_a_database_server_it_says_that_a_generated_secret_must_be_shared(monkeypatch):
    monkeypatch.setattr("quizsite.safety_checks.connection", SimpleNamespace(vendor="postgresql"))
    assert "give them all one QUIZSITE_SECRET_KEY" in doctor()[1]

    monkeypatch.setenv("QUIZSITE_SECRET_KEY", "given")
    assert "ok    Secret: From QUIZSITE_SECRET_KEY" in doctor()[1]


@pytest.mark.parametrize("kind", [OperationalError, ConfigError])
def test_it_goes_on_without_a_database_and_hides_its_password(monkeypatch, kind):
    def prepare(**_):
        raise kind("Trouble at postgresql://me:hunter2@host/db")

    monkeypatch.setattr("quizsite.database.prepare", prepare)
    status, printed = doctor()

    assert (status, printed[:14], "ok    Broker" in printed) == (1, "fail  Database", True)
    assert "hunter2" not in printed
