import socket

import pytest
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import OperationalError, connection
from django.db.utils import ConnectionHandler

from generation.environment import ConfigError
from quizsite.database import database_settings
from tests.support.at_once import at_once
from tests.support.site import wait_for


@pytest.fixture
def settings_for(monkeypatch, tmp_path):
    def read(url, pool=""):
        monkeypatch.setenv("DATABASE_URL", url)
        monkeypatch.setenv("QUIZSITE_DATABASE_POOL", pool)
        return database_settings(tmp_path)

    return read


def test_the_pool_has_a_size_and_the_url_overrules_timeouts(settings_for):
    options = settings_for("postgresql://u:p%2F%40@db/q?connect_timeout=9", "4")["OPTIONS"]

    assert (options["pool"]["max_size"], options["connect_timeout"]) == (4, 9)


def test_an_sqlite_that_is_too_old_is_named_and_does_not_matter_on_postgresql(
    settings_for, monkeypatch
):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))

    with pytest.raises(ConfigError, match=r"needs 3\.35"):
        settings_for("")
    assert settings_for("postgresql://u:p@db/q")["HOST"] == "db"


@pytest.mark.parametrize("pool", ["2", "0", "many"])
def test_a_pool_that_cannot_work_is_refused(settings_for, pool):
    with pytest.raises(ConfigError, match="QUIZSITE_DATABASE_POOL"):
        settings_for("", pool)


@pytest.mark.parametrize("password", ["se/cret", "12/cret", "se?cret", "12?cret"])
def test_a_url_with_an_unescaped_password_is_refused_without_showing_it(settings_for, password):
    with pytest.raises(ConfigError, match="percent-encoded") as refusal:
        settings_for(f"postgresql://u:{password}@db/q")

    assert "cret" not in str(refusal.value)


def test_a_server_that_is_down_is_named_without_the_password(settings_for, django_db_blocker):
    with socket.socket() as deaf, django_db_blocker.unblock():
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        chosen = settings_for(f"postgresql://u:secret@127.0.0.1:{port}/q")
        down = ConnectionHandler({"default": {}, "down": chosen})["down"]
        with pytest.raises(OperationalError) as failure:
            down.ensure_connection()
        down.close_pool()

    assert str(failure.value) == (
        f"PostgreSQL at 127.0.0.1, port {port}: Connection refused. "
        "Check the server and DATABASE_URL."
    )


def test_two_migrations_at_once_take_turns(transactional_db, monkeypatch):
    if connection.vendor != "postgresql":
        pytest.skip("needs PostgreSQL at TEST_DATABASE_URL")
    events = []

    def one_waits_or_both_began():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity"
                " WHERE datname = current_database() AND wait_event = 'advisory'"
            )
            return cursor.fetchall() or len(events) > 1

    def handle(*_, **__):
        events.append("begins")
        wait_for(one_waits_or_both_began, "the other migration")
        events.append("ends")

    monkeypatch.setattr(migrate.Command, "handle", handle)
    at_once(*[lambda: call_command("migrate")] * 2)

    assert events == ["begins", "ends", "begins", "ends"]
