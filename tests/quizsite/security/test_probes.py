import threading

import pytest
from django.db import OperationalError
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from quizsite import probes
from tests.quizsite.security.support import PUBLIC_URL, apply_production
from tests.support.site import PATIENCE_SECONDS

ALL_WELL = {"status": "ok", "database": "ok", "broker": "ok", "storage": "ok"}

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _always_ask(monkeypatch):
    monkeypatch.setattr(probes, "FRESH_SECONDS", 0)
    monkeypatch.setattr(probes, "PATIENCE_SECONDS", PATIENCE_SECONDS)


def readiness():
    response = Client().get("/readyz")
    return response.status_code, response.json()


def test_probes_alone_take_any_host_over_plain_http(settings, monkeypatch):
    apply_production(settings, monkeypatch)
    by_address = Client(headers={"Host": "10.1.2.3:8000"})

    for path in ("/healthz", "/health", "/readyz", "/api/v1/healthz", "/api/v1/readyz"):
        assert by_address.get(path).json()["status"] == "ok"
    assert by_address.get("/admin/?q=1").url == f"{PUBLIC_URL}/admin/?q=1"
    assert by_address.get("/admin/", headers={"X-Forwarded-Proto": "https"}).status_code == 400


def test_a_missing_migration_means_not_ready_and_a_later_one_does_not(monkeypatch):
    *older, latest = sorted(probes._migrations())
    monkeypatch.setattr(probes, "_migrations", lambda: set(older))
    assert readiness() == (200, ALL_WELL)

    monkeypatch.setattr(probes, "_migrations", lambda: {*older, latest, ("review", "9999_next")})
    assert readiness() == (503, ALL_WELL | {"status": "not ready", "database": "not migrated"})


def test_why_the_database_is_away_is_logged_once_and_not_shown(monkeypatch, caplog):
    def refuse(_):
        raise OperationalError("connection to db.internal failed")

    monkeypatch.setattr(MigrationRecorder, "applied_migrations", refuse)

    for _ in range(2):
        assert readiness() == (503, ALL_WELL | {"status": "not ready", "database": "unavailable"})
    assert caplog.text.count("db.internal") == 1


def test_without_broker_and_storage_the_site_stays_in_rotation(settings, tmp_path):
    (tmp_path / "file").touch()
    settings.MEDIA_ROOT = tmp_path / "file" / "uploads"
    settings.EXTERNAL_BROKER_URL = "redis://127.0.0.1:not-a-port/0"

    away = {"status": "degraded", "broker": "unavailable", "storage": "unavailable"}
    assert readiness() == (200, ALL_WELL | away)


def test_a_database_that_hangs_is_asked_once_and_not_waited_for(monkeypatch):
    asked, wake = [], threading.Event()
    hanging = probes.Part("database", lambda: asked.append(1) or (wake.wait() and "ok"))
    monkeypatch.setattr(probes, "PARTS", [hanging])
    monkeypatch.setattr(probes, "PATIENCE_SECONDS", 0.01)

    replies = [readiness() for _ in range(3)]
    wake.set()

    assert replies == [(503, {"status": "not ready", "database": "no answer"})] * 3
    assert hanging.state_by(probes.time.monotonic() + PATIENCE_SECONDS) == "ok"
    assert asked == [1]
