"""ETags, so that a client which polls is not sent the same JSON again."""

import hashlib
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_vary_headers
from django.utils.http import parse_etags

# Only the client may keep a reply, and it must ask before each reuse.
_REVALIDATE = "private, no-cache"


def conditional_replies(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. The route always runs, so a 304 is as fresh and as guarded as a 200."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path_info.startswith("/api/"):
            return response
        if _takes_a_tag(request, response):
            # A release's questions stay the same when they are outdated, but its warning does not.
            warning = response.get("X-Release-Warning", "").encode()
            tag = f'"{hashlib.sha256(response.content + warning).hexdigest()[:32]}"'
            if _is_held(request, tag):
                response = HttpResponseNotModified()
            response["ETag"], response["Cache-Control"] = tag, _REVALIDATE
        response.headers.setdefault("Cache-Control", "no-store")
        patch_vary_headers(response, ["Authorization", "X-API-Key"])
        return response

    return middleware


def _takes_a_tag(request: HttpRequest, response: HttpResponse) -> bool:
    is_json = response.get("Content-Type", "").startswith("application/json")
    is_read = request.method == "GET" and response.status_code == 200
    return is_read and is_json and not response.streaming


def _is_held(request: HttpRequest, tag: str) -> bool:
    # A proxy that compresses makes the tag weak.
    held = parse_etags(request.headers.get("If-None-Match", ""))
    return not {"*", tag, f"W/{tag}"}.isdisjoint(held)
