"""The web server, with a worker beside it."""

import gc
import socket
import threading
import time

import uvicorn
from django.conf import settings
from django.db import connection
from django.urls import reverse

from quizsite.processes import SPARE_THREADS, ChildWorker, ProcessFailed
from regulations.refusals import Refused
from review import event_streams

_GRACE_SECONDS = 20


def listen(host: str, port: int) -> socket.socket:
    """Takes the port before any slow work, so that a busy one is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (")[0].lower()
        raise Refused(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --port."
        ) from None
    # asyncio leaves this out for a socket that it is given, and each body would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(listener: socket.socket, *, with_worker: bool) -> None:
    # Each request has a connection of its own, and SQLite's last one to close syncs the disk.
    if connection.vendor == "sqlite":
        connection.ensure_connection()
    else:
        connection.close()
    config = uvicorn.Config(
        "quizsite.asgi:application", lifespan="off", log_config=None, timeout_graceful_shutdown=5
    )
    server = uvicorn.Server(config)
    _warm_up(config)
    web = threading.Thread(target=server.run, args=([listener],), daemon=True)
    web.start()
    with ChildWorker(settings.CONCURRENCY + SPARE_THREADS) as worker:
        try:
            while web.is_alive():
                if with_worker:
                    worker.keep_alive()
                # Not `join`: once interrupted, it takes the thread to have ended.
                time.sleep(0.5)
            raise ProcessFailed("The web server stopped; its messages are above.")
        except KeyboardInterrupt:
            event_streams.closing.set()
            server.should_exit = True
            worker.stop(_GRACE_SECONDS)
            web.join(5)


def _warm_up(config: uvicorn.Config) -> None:
    """Imports every page now, and spares the collector from going through all that again."""
    config.load()
    reverse("admin:index")
    gc.freeze()
