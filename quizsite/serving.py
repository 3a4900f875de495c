"""The web server, with a worker and the scheduler beside it."""

import contextlib
import gc
import math
import socket
import threading
import time

import uvicorn
from django.conf import settings
from django.db import connection
from django.urls import reverse

from quizsite.processes import ChildWorker, ProcessFailed, stop_grace_seconds
from quizsite.scheduler import Scheduler
from regulations.refusals import Refused
from review import event_streams

# Longer than proxies keep an idle connection, or one would now and then use ours as it closes.
_KEEP_ALIVE_SECONDS = 75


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
    """Until Ctrl-C. Then requests and calls in flight get their time to end."""
    # Each request has a connection of its own, and SQLite's last one to close syncs the disk.
    if connection.vendor == "sqlite":
        connection.ensure_connection()
    else:
        connection.close()
    grace = stop_grace_seconds()
    config = uvicorn.Config(
        "quizsite.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=math.ceil(grace),
    )
    server = uvicorn.Server(config)
    web = threading.Thread(target=server.run, args=([listener],), daemon=True)
    with ChildWorker(settings.CONCURRENCY) as worker, contextlib.ExitStack() as beside:
        try:
            _warm_up(config)
            web.start()
            if with_worker:
                beside.enter_context(Scheduler())
            while web.is_alive():
                if with_worker:
                    worker.keep_alive()
                # Not `join`: once interrupted, it takes the thread to have ended.
                time.sleep(0.5)
            raise ProcessFailed("The web server stopped; its messages are above.")
        except KeyboardInterrupt:
            deadline = time.monotonic() + grace + 1
            event_streams.closing.set()
            server.should_exit = True
            worker.stop(grace)
            while web.is_alive() and time.monotonic() < deadline:
                time.sleep(0.02)


def _warm_up(config: uvicorn.Config) -> None:
    """Imports every page now, and spares the collector from going through all that again."""
    config.load()
    reverse("admin:index")
    gc.freeze()
