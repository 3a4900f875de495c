"""Adds to `quizsite check --deploy`, whose own advice names settings that nobody can edit here."""

from typing import Any

from django.conf import settings
from django.core import checks


def public_url_is_https(**_: Any) -> list[checks.CheckMessage]:
    if settings.SECURE_SSL_REDIRECT:
        return []
    return [
        checks.Warning(
            "The site takes passwords and keys over plain HTTP.",
            hint="Put it behind a proxy that ends TLS, and set QUIZSITE_PUBLIC_URL=https://HOST. "
            "That also settles the warnings about HSTS, the redirect and cookies.",
            id="quizsite.W001",
        )
    ]
