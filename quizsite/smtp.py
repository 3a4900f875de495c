"""What follows from QUIZSITE_SMTP_URL: the mail server through which the site sends email."""

import re
from email.utils import formataddr, parseaddr
from typing import Any
from urllib.parse import unquote, urlsplit

from generation import environment
from generation.environment import ConfigError

_PORTS = {"smtp": 587, "smtps": 465}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_ADDRESS = re.compile(r"[\w.+-]+@[\w.-]+", re.ASCII)
# It never quotes the setting, which may hold a password.
_BAD_URL = (
    "QUIZSITE_SMTP_URL must look like smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST, "
    "in ASCII. Percent-encode / ? # and @ in the password."
)


def connection_options() -> dict[str, Any]:
    """For Django's SMTP backend. Empty if email is not set up."""
    if not (given := environment.text("QUIZSITE_SMTP_URL")):
        return {}
    try:
        url = urlsplit(given)
        port = url.port or _PORTS[url.scheme]
    except (ValueError, KeyError):
        raise ConfigError(_BAD_URL) from None
    queries = {"smtp": ("", "tls=on", "tls=off"), "smtps": ("",)}.get(url.scheme, ())
    is_plain = url.path in ("", "/") and not url.fragment and unquote(given).isascii()
    if not (url.hostname and url.query in queries and is_plain):
        raise ConfigError(_BAD_URL)
    is_local = url.hostname in _THIS_MACHINE
    if url.query == "tls=off" and url.password and not is_local:
        raise ConfigError("QUIZSITE_SMTP_URL has tls=off, so its password would go unencrypted.")
    wants_tls = url.query == "tls=on" if url.query else not is_local
    return {
        "host": url.hostname,
        "port": port,
        "username": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "use_ssl": url.scheme == "smtps",
        "use_tls": url.scheme == "smtp" and wants_tls,
        "timeout": environment.number("QUIZSITE_SMTP_TIMEOUT", 30.0),
    }


def sender(public_host: str) -> str:
    given = environment.text("QUIZSITE_EMAIL_FROM")
    if not given:
        own = f"quizsite@{public_host}"
        return f"Quizsite <{own if _ADDRESS.fullmatch(own) else 'quizsite@localhost'}>"
    name, address = parseaddr(given)
    if not (given.isprintable() and _ADDRESS.fullmatch(address)):
        raise ConfigError(
            "QUIZSITE_EMAIL_FROM must look like quiz@example.org or Quizsite <quiz@example.org>."
        )
    return formataddr((name, address))
