"""Which broker is in use, and how to reach it."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from generation.environment import ConfigError

_POLL_SECONDS = 0.1
_CONNECT_SECONDS = 3


def configuration() -> dict[str, Any]:
    """Celery's settings for it."""
    url = settings.EXTERNAL_BROKER_URL
    if not url:
        return {
            "broker_url": "filesystem://localhost",
            "broker_transport": "quizsite.folder_broker:Transport",
            "broker_transport_options": {
                "folder": settings.HOME / "queue",
                "polling_interval": _POLL_SECONDS,
            },
        }
    return {
        "broker_url": url,
        "broker_use_ssl": tls_options(url),
        "broker_transport_options": {
            "max_retries": 0,
            "socket_connect_timeout": _CONNECT_SECONDS,
            # With it, each job that ends while Redis is away costs its worker a thread for good.
            # Leases bring back a dead worker's jobs, so Redis need not track messages.
            "ack_emulation": False,
        },
    }


def tls_options(url: str) -> dict[str, Any] | bool:
    """Left alone, kombu takes any certificate from Redis, and any host's from RabbitMQ."""
    if url.startswith("rediss://"):
        # Options in the address outrank these.
        return {"ssl_cert_reqs": "required"}
    if url.startswith("amqps://"):
        # None stands for the host in the address.
        return {"server_hostname": None}
    return False


def check_address() -> None:
    # kombu takes a list of addresses, to try in turn.
    if not all(map(_is_usable, filter(None, settings.EXTERNAL_BROKER_URL.split(";")))):
        # The address is not quoted, since it may hold a password.
        raise ConfigError(
            "CELERY_BROKER_URL must look like redis://HOST:6379/0 or "
            "amqp://HOST:5672/VHOST. In a password, any / ? # must be percent-encoded."
        )


def _is_usable(url: str) -> bool:
    from kombu import Connection

    try:
        parts = urlsplit(url)
        Connection(url, ssl=tls_options(url)).get_transport_cls()
    except (ValueError, KeyError, TypeError, ImportError):
        return False
    if parts.scheme in ("redis", "rediss"):
        return (parts.path.removeprefix("/") or "0").isdecimal()
    return "://" in url
