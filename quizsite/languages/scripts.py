"""Django's catalogue for scripts, which every page loads and a browser fetches once."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

_YEAR_SECONDS = 365 * 24 * 60 * 60


def address_of(language: str) -> str:
    """It changes with the catalogue, so the script can be kept for good."""
    version = hashlib.sha256(script_of(language)).hexdigest()[:12]
    return reverse("script_catalogue", args=[language], query={"v": version})


@cache
def script_of(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=["quizsite"]).get(HttpRequest()).content


@require_safe
@cache_control(public=True, max_age=_YEAR_SECONDS, immutable=True)
def catalogue(request: HttpRequest, language: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    headers = {"Content-Language": language}
    return HttpResponse(script_of(language), "text/javascript; charset=utf-8", headers=headers)
