"""The log: text or JSON on standard error, with what is being worked on, and with no secrets."""

import json
import logging
import logging.config
import sys
import threading
from datetime import UTC, datetime
from types import TracebackType
from typing import Any

from generation import environment
from generation.redaction import known, redact
from regulations import log_context

_LEVELS = ("debug", "info", "warning", "error", "critical")
# Other libraries say too much at INFO, such as a line for every HTTP request that they make.
_HEARD_AT_INFO = ("quizsite", "review", "generation", "regulations", "celery", "uvicorn")
_NEVER_BELOW = {
    # At DEBUG it would log every query with its values.
    "django": logging.WARNING,
    # The request log has these.
    "django.request": logging.ERROR,
    "uvicorn.access": logging.WARNING,
    # Two lines for each task, with no word of its run.
    "celery.app.trace": logging.WARNING,
    "celery.worker.strategy": logging.WARNING,
    "psycopg.pool": logging.ERROR,
    # At DEBUG they log signed headers, and credentials that are in no variable.
    **dict.fromkeys(("boto3", "botocore", "s3transfer"), logging.WARNING),
}


class TextFormatter(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        about = " ".join(f"{name}={value}" for name, value in log_context.current().items())
        return f"{record.levelname} {record.name}{about and f' [{about}]'}: {record.message}"

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class JsonFormatter(logging.Formatter):
    """`extra={"fields": {...}}` adds fields to one line."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage().rstrip(),
        }
        for name, value in {**log_context.current(), **getattr(record, "fields", {})}.items():
            line.setdefault(name, value)
        if record.exc_info and record.exc_info[0]:
            line["exception"] = self.formatException(record.exc_info)
        secrets = known()
        # Value by value, since redacting the whole line could break its quoting.
        return json.dumps({name: _safe(value, secrets) for name, value in line.items()})


class StandardError(logging.StreamHandler):  # type: ignore[type-arg]
    def handleError(self, record: logging.LogRecord) -> None:
        """Python's own report of a line that cannot be formatted would print its arguments."""
        if not isinstance(sys.exception(), OSError) and not hasattr(record, "is_stand_in"):
            changes = {"msg": str(record.msg), "args": (), "fields": {}, "is_stand_in": True}
            self.emit(logging.makeLogRecord(vars(record) | changes))


def chosen_format(*, is_production: bool) -> str:
    usual = "json" if is_production else "text"
    return environment.choice("QUIZSITE_LOG_FORMAT", ("json", "text"), usual)


def logging_settings(log_format: str) -> dict[str, Any]:
    usual = "info" if log_format == "json" else "warning"
    name = environment.choice("QUIZSITE_LOG_LEVEL", _LEVELS, usual)
    level = logging.getLevelNamesMapping()[name.upper()]
    floors = dict.fromkeys(_HEARD_AT_INFO, logging.NOTSET) | _NEVER_BELOW
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}, "text": {"()": TextFormatter}},
        "handlers": {"stderr": {"()": StandardError, "formatter": log_format}},
        "root": {
            "handlers": ["stderr"],
            "level": logging.WARNING if level == logging.INFO else level,
        },
        "loggers": {name: {"level": max(level, floor)} for name, floor in floors.items()},
    }


def configure(config: dict[str, Any]) -> None:
    """Also sends Python's warnings and uncaught errors through the log."""
    logging.config.dictConfig(config)
    logging.captureWarnings(True)
    if sys.excepthook is sys.__excepthook__:
        sys.excepthook = _log_uncaught
    if threading.excepthook is threading.__excepthook__:
        threading.excepthook = _log_uncaught_in_thread


def _safe(value: object, secrets: tuple[str, ...]) -> object:
    return value if isinstance(value, int | float | None) else redact(str(value), secrets)


def _log_uncaught(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    logging.getLogger("quizsite").critical("Uncaught error", exc_info=(kind, error, trace))


def _log_uncaught_in_thread(failure: threading.ExceptHookArgs) -> None:
    if failure.exc_value and failure.exc_type is not SystemExit:
        _log_uncaught(failure.exc_type, failure.exc_value, failure.exc_traceback)
