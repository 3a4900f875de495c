"""Every error has one shape: {"error": {"code", "message", "details"}}."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.core.exceptions import (
    BadRequest,
    PermissionDenied,
    RequestDataTooBig,
    SuspiciousOperation,
)
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, RawPostDataException
from django.http.multipartparser import MultiPartParserError
from ninja.errors import AuthenticationError, HttpError, ValidationError

from generation.environment import ConfigError
from generation.questions.base import InvalidResponse
from quizsite import unavailable
from quizsite.accounts.limits import LimitReached
from regulations.chunks import UnreadableFile
from regulations.refusals import Conflict, NotFound, Refused, StorageUnavailable
from regulations.uploads.receiving import TooLarge

logger = logging.getLogger(__name__)

# The first match counts.
_KINDS: list[tuple[type[Exception], int, str]] = [
    (PermissionDenied, 403, "forbidden"),
    (NotFound, 404, "not_found"),
    (Http404, 404, "not_found"),
    (Conflict, 409, "conflict"),
    (TooLarge, 413, "too_large"),
    (SuspiciousOperation, 400, "bad_request"),
    (BadRequest, 400, "bad_request"),
    (MultiPartParserError, 400, "bad_request"),
    (UnreadableFile, 422, "unreadable_file"),
    (StorageUnavailable, 503, "storage_unavailable"),
    (Refused, 422, "invalid"),
    (InvalidResponse, 422, "invalid"),
    (ConfigError, 422, "invalid"),
]
HANDLED = (Exception, Http404, HttpError, ValidationError, AuthenticationError)
_FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")
_FAILED = "The request failed; the server's log says why."


def error_response(status: int, code: str, message: str, details: Any = None) -> JsonResponse:
    body = {"error": {"code": code, "message": message, "details": details or []}}
    response = JsonResponse(body, status=status)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if status == 503:
        response["Retry-After"] = unavailable.RETRY_SECONDS
    return response


def handle(request: HttpRequest, error: Any) -> HttpResponse:
    if isinstance(error, AuthenticationError):
        message = (
            "Send a valid key, as `Authorization: Bearer KEY` or `X-API-Key: KEY`. "
            "A key or token that has expired or been revoked is not valid."
        )
        return error_response(401, "unauthorized", message)
    if isinstance(error, LimitReached):
        response = error_response(429, "rate_limited", str(error))
        response["Retry-After"] = error.seconds
        return response
    if isinstance(error, RequestDataTooBig):
        return error_response(413, "too_large", "Apart from files, a request may have 2.5 MB.")
    if isinstance(error, ValidationError):
        return _invalid(request, error)
    if isinstance(error, RawPostDataException):
        return _unreadable_json(request, error)
    if isinstance(error, HttpError):
        if isinstance(error.__cause__, ValueError | RecursionError):
            return _unreadable_json(request, error.__cause__)
        return error_response(error.status_code, _code_of(error.status_code), str(error))
    for kind, status, code in _KINDS:
        if isinstance(error, kind):
            return error_response(status, code, str(error))
    if unavailable.may_pass(error):
        return unavailable.reply(request, error)
    logger.error("%s %s failed", request.method, request.path, exc_info=error)
    return error_response(500, "server_error", _FAILED)


def require_form(request: HttpRequest) -> None:
    if _is_no_form(request):
        raise HttpError(415, "Send a form, as multipart/form-data.")


def all_errors_as_json(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware for what Django answers before the API sees it, such as an unknown route."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        status = response.status_code
        is_json = response.get("Content-Type", "").startswith("application/json")
        if status < 400 or is_json or not request.path_info.startswith("/api/"):
            return response
        no_route = f"There is no {request.method} {request.path}. The routes are at /api/v1/docs."
        message = {
            400: "The request is malformed, or its host is not in QUIZSITE_ALLOWED_HOSTS.",
            404: no_route,
            405: no_route,
        }.get(status, _FAILED)
        response.content = error_response(status, _code_of(status), message).content
        response["Content-Type"] = "application/json"
        response["Content-Length"] = len(response.content)
        return response

    return middleware


def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    if _is_no_form(request) and any(item["loc"][0] in ("form", "file") for item in error.errors):
        return error_response(415, _code_of(415), "Send a form, as multipart/form-data.")
    details = [{"field": str(item["loc"][-1]), "message": item["msg"]} for item in error.errors]
    message = "; ".join(f"{item['field']}: {item['message']}" for item in details)
    return error_response(422, "invalid", message, details)


def _unreadable_json(request: HttpRequest, cause: BaseException) -> HttpResponse:
    """JSON is read whatever it is labelled, since `curl -d` calls it a form."""
    if request.content_type and "json" not in request.content_type:
        return error_response(415, _code_of(415), "Send JSON, as application/json.")
    problem = "it is nested too deeply" if isinstance(cause, RecursionError) else cause
    return error_response(400, "bad_request", f"The body is not valid JSON: {problem}.")


def _is_no_form(request: HttpRequest) -> bool:
    has_body = request.headers.get("Content-Length", "") not in ("", "0")
    return has_body and request.content_type not in _FORMS


def _code_of(status: int) -> str:
    return "server_error" if status == 500 else HTTPStatus(status).name.lower()
