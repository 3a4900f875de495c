import io
import json
import logging
import os
import subprocess
import sys
from datetime import datetime

import pytest

from generation import redaction
from quizsite import logs
from regulations import log_context
from tests.quizsite.security.support import PUBLIC_URL, settings_with

KEY = "sk-canary/'\"<0123456789"


@pytest.fixture(params=[logs.JsonFormatter, logs.TextFormatter])
def logger(request):
    logger, handler = logging.Logger("test"), logs.StandardError(io.StringIO())
    handler.setFormatter(request.param())
    logger.addHandler(handler)
    logger.written = handler.stream.getvalue
    return logger


@pytest.mark.parametrize("logger", [logs.JsonFormatter], indirect=True)
def test_a_line_is_one_object_with_its_context_and_exception(logger):
    with log_context.about(run="r1"), log_context.about(job=7):
        logger.error("Two\nlines: %s", "é", exc_info=ValueError("Why"))
    logger.info("After", extra={"fields": {"ms": 3, "level": "forged"}})

    inside, after = map(json.loads, logger.written().splitlines())
    assert datetime.fromisoformat(inside.pop("time")).tzinfo
    assert inside == {
        "level": "ERROR",
        "logger": "test",
        "message": "Two\nlines: é",
        "run": "r1",
        "job": 7,
        "exception": "ValueError: Why",
    }
    assert (after["ms"], after["level"], "run" in after) == (3, "INFO", False)


def test_no_part_of_a_line_holds_a_key(logger, monkeypatch, capsys):
    monkeypatch.setenv("OPENAI_API_KEY", f"first-key-0123, {KEY}")
    with log_context.about(run=KEY):
        logger.debug("%s %r %s", KEY, KEY, json.dumps(KEY), exc_info=ValueError(KEY))
    logger.debug("Too few places: %s", 1, KEY)

    assert "canary" not in logger.written() + capsys.readouterr().err
    assert logger.written().count("[hidden]") == 5
    assert "Too few places" in logger.written()


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [
        ("LOCAL_BASE_URL", "http://me:canary%2Fword@host/v1", "password canary/word"),
        ("LOCAL_BASE_URL", "http://canary-as-user@host/v1", "user canary-as-user"),
        ("LOCAL_BASE_URL", "http://host/v1?api_key=canary-in-query", "key canary-in-query"),
        ("LOCAL_BASE_URL", "http://host/canary-0123456789abcdef/v1", "/canary-0123456789abcdef/"),
        ("DATABASE_URL", "postgresql://me:canary-word@host/db", "password=canary-word"),
        ("CELERY_BROKER_URL", "redis://:canary-word@host", "AUTH canary-word"),
        ("AWS_SECRET_ACCESS_KEY", "canary/secret+key", "is canary%2Fsecret%2Bkey"),
        ("QUIZSITE_SECRET_KEY", "canary,with,commas", "is canary,with,commas"),
        ("UNRELATED", "", "amqp://me:canary@short@host/"),
        ("UNRELATED", "", "redis://:not/encoded/canary@host/0"),
        ("UNRELATED", "", "GET /stream?after=1&token=canary"),
        ("UNRELATED", "", "eyJhbGciOi.canary.signature"),
        ("UNRELATED", "", "Authorization: Bearer canary-1234"),
    ],
)
def test_secrets_are_known_by_variable_or_by_form(monkeypatch, name, value, text):
    monkeypatch.setenv(name, value)

    assert "canary" not in redaction.redact(text)


def test_ordinary_words_are_left_alone(monkeypatch):
    monkeypatch.setenv("LOCAL_API_KEY", "any")
    monkeypatch.setenv("DATABASE_URL", "postgresql://postgres:postgres@host/db")
    text = "Basic information on any postgres at http://host:80/a?page=2, for a Bearer instrument"

    assert redaction.redact(text) == text


def test_production_logs_json_at_info_unless_told_otherwise(monkeypatch):
    def chosen(**variables):
        config = settings_with(monkeypatch, **variables)["LOGGING"]
        return config["handlers"]["stderr"]["formatter"], config["loggers"]["generation"]["level"]

    assert chosen() == ("text", logging.WARNING)
    assert chosen(PUBLIC_URL=PUBLIC_URL) == ("json", logging.INFO)
    assert chosen(LOG_FORMAT="text", LOG_LEVEL="DEBUG") == ("text", logging.DEBUG)


def test_warnings_and_uncaught_errors_are_lines_of_the_log_too():
    script = """
import os, threading, warnings
from quizsite import logs
logs.configure(logs.logging_settings("json"))
key = os.environ["OPENAI_API_KEY"]
warnings.warn(key)
thread = threading.Thread(target=int, args=[key])
thread.start()
thread.join()
raise ValueError(key)
"""
    env = os.environ | {"OPENAI_API_KEY": "sk-canary-0123"}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)

    lines = list(map(json.loads, done.stderr.splitlines()))
    assert [line["level"] for line in lines] == ["WARNING", "CRITICAL", "CRITICAL"]
    assert ("canary" in done.stderr, done.stdout, done.returncode) == (False, "", 1)


def test_a_request_id_is_taken_from_the_proxy_only_if_it_is_plain(client):
    def id_for(given):
        return client.get("/", headers={"X-Request-ID": given})["X-Request-ID"]

    assert id_for("from-the-proxy-1") == "from-the-proxy-1"
    assert id_for("two words here").isalnum()
    assert id_for("") != id_for("")
