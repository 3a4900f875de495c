"""Publishes a process's messages, and never keeps a request or a job waiting on the broker."""

import contextlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")

PATIENCE_SECONDS = 5.0
_PAUSE_SECONDS = 5.0
_SOCKET_SECONDS = 30.0


class Sender:
    """One connection, used by one thread at a time. What cannot be sent is left to the sweeper."""

    def __init__(self, connect: Callable[..., Any]) -> None:
        self._connect = connect
        self._turn = threading.Lock()
        self._link: Any = None
        self._silent_until = 0.0

    def send(self, publish: Callable[[Any], T]) -> T:
        """Calls `publish` with a connection."""
        with self._turn:
            # Otherwise each message of a batch would wait its full time.
            if time.monotonic() < self._silent_until:
                raise TimeoutError("it does not answer")
            link, self._link = self._link, None
            outcome: Future[tuple[Any, T]] = Future()
            # On a thread, since a name lookup and parts of AMQP have no timeout.
            attempt = threading.Thread(
                target=self._attempt, args=(link, publish, outcome), name="sender", daemon=True
            )
            attempt.start()
            attempt.join(PATIENCE_SECONDS)
            if outcome.cancel():
                self._silent_until = time.monotonic() + _PAUSE_SECONDS
                raise TimeoutError("it does not answer")
            self._link, result = outcome.result()
            return result

    def _attempt(self, link: Any, publish: Callable[[Any], T], outcome: "Future[Any]") -> None:
        is_fresh = link is None
        try:
            link = link or self._new_link()
            result = publish(link)
        except Exception as error:  # Each transport has errors of its own.
            _drop(link)
            if not is_fresh and not outcome.cancelled():
                # The broker may have restarted since the last message.
                self._attempt(None, publish, outcome)
            elif outcome.set_running_or_notify_cancel():
                outcome.set_exception(error)
            return
        if outcome.set_running_or_notify_cancel():
            outcome.set_result((link, result))
        else:
            _drop(link)

    def _new_link(self) -> Any:
        # These only end an attempt that has been given up on.
        timeouts = dict.fromkeys(
            ("socket_timeout", "read_timeout", "write_timeout"), _SOCKET_SECONDS
        )
        # Unconfirmed, a message to RabbitMQ over a dead connection would vanish with no error.
        return self._connect(
            connect_timeout=_SOCKET_SECONDS,
            transport_options=timeouts | {"confirm_publish": True},
        )


def _drop(link: Any) -> None:
    # `close` would wait for the broker's goodbye.
    with contextlib.suppress(Exception):
        link.collect()
