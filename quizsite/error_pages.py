"""Django's report of an error in debug mode, with no key or password in it."""

from typing import Any

from django.http import HttpRequest
from django.views.debug import ExceptionReporter, SafeExceptionReporterFilter

from generation.redaction import HIDDEN, redact


class Filter(SafeExceptionReporterFilter):
    cleansed_substitute = HIDDEN

    def get_post_parameters(self, request: HttpRequest | None) -> dict[str, Any]:
        return dict.fromkeys(request.POST if request else (), HIDDEN)

    def get_safe_request_meta(self, request: HttpRequest) -> dict[str, Any]:
        # The page shows the whole address too, where a token can be told by its place.
        return super().get_safe_request_meta(request) | {"QUERY_STRING": HIDDEN}

    def get_safe_cookies(self, request: HttpRequest) -> dict[str, Any]:
        return dict.fromkeys(getattr(request, "COOKIES", ()), HIDDEN)

    def get_traceback_frame_variables(self, request: Any, tb_frame: Any) -> Any:
        # Any of them could hold a password that someone has just typed.
        return []


class Reporter(ExceptionReporter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.filter = Filter()

    def get_traceback_data(self) -> dict[str, Any]:
        data = super().get_traceback_data()
        query = data.get("request_GET_items", ())
        return data | {"request_GET_items": [(name, HIDDEN) for name, _ in query]}

    def get_traceback_html(self) -> Any:
        return redact(super().get_traceback_html())

    def get_traceback_text(self) -> Any:
        return redact(super().get_traceback_text())
