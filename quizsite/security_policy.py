"""The content security policy: if markup ever slipped into a page, it could do nothing there."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

HEADER = "Content-Security-Policy"
POLICY = "; ".join(
    [
        "default-src 'self'",
        # The API's docs draw their icons from their stylesheet.
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    ]
)
# For a file that is to be saved. A browser that showed it all the same would run nothing in it.
DOWNLOAD_POLICY = f"{POLICY}; sandbox"


def add_policy(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.get("Content-Disposition", "").startswith("attachment"):
            response[HEADER] = DOWNLOAD_POLICY
        # Django's tracebacks are unreadable without their inline styles.
        elif not (settings.DEBUG and response.status_code == 500):
            response.headers.setdefault(HEADER, POLICY)
        return response

    return middleware
