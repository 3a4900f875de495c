"""503 with `Retry-After`, where the site is too busy or its database is out of reach."""

import logging
import sqlite3
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

RETRY_SECONDS = 5
MESSAGE = "The site is busy, or cannot reach its database. Try again in a few seconds."
_TURNED_AWAY = "quizsite.turned_away"
# A lost connection, an idle transaction, a deadlock, no resources, a lock's timeout, a shutdown.
_PASSING_STATES = ("08", "25P03", "40", "53", "55P03", "57")

logger = logging.getLogger(__name__)


def may_pass(error: BaseException) -> bool:
    """Whether it is the database's state that failed the request, and not our code."""
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
    # With no state, the server did not answer.
    if state := getattr(cause, "sqlstate", None):
        return bool(state.startswith(_PASSING_STATES))
    return isinstance(error, OperationalError | InterfaceError)


def reply(request: HttpRequest, cause: object) -> HttpResponse:
    logger.warning("A request gets 503: %s", cause)
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if request.path_info.startswith("/api/"):
        error = {"code": "unavailable", "message": MESSAGE, "details": []}
        return JsonResponse({"error": error}, status=503, headers=headers)
    return HttpResponse(render_to_string("503.html"), status=503, headers=headers)


def turn_away(request: HttpRequest) -> None:
    """It still passes through the middleware, for the headers that every reply has."""
    vars(request)[_TURNED_AWAY] = True


class Middleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if vars(request).get(_TURNED_AWAY):
            return reply(request, "too many requests are waiting for the database.")
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return reply(request, error) if may_pass(error) else None
