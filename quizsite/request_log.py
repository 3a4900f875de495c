"""One line for each request, and an id that ties the reply to whatever was logged for it."""

import logging
import re
import secrets
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.encoding import escape_uri_path

from quizsite.accounts.limits import address_of
from quizsite.probes import is_probe
from regulations import log_context

HEADER = "X-Request-ID"
_USABLE_ID = re.compile(r"[A-Za-z0-9._=-]{8,64}")

logger = logging.getLogger("quizsite.requests")


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        given = request.headers.get(HEADER, "")
        request_id = given if _USABLE_ID.fullmatch(given) else secrets.token_hex(8)
        with log_context.about(request=request_id):
            response = get_response(request)
            _log(request, response.status_code, time.monotonic() - started)
        response[HEADER] = request_id
        return response

    return middleware


def _log(request: HttpRequest, status: int, seconds: float) -> None:
    level = logging.DEBUG if is_probe(request) and status == 200 else logging.INFO
    if not logger.isEnabledFor(level):
        return
    # Never the query, which may hold a token.
    path = escape_uri_path(request.path)
    fields = {
        "method": request.method,
        "path": path,
        "status": status,
        "ms": round(seconds * 1000),
        "client": address_of(request),
    }
    logger.log(level, "%s %s %d", request.method, path, status, extra={"fields": fields})
