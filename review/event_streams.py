"""Sends a run's feed as server-sent events.

Django keeps a thread and a database connection for as long as a response lasts. So it only checks
the viewer and sends the headers, and `with_event_streams` writes the body once Django has let go.
"""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from django.db import DatabaseError, InterfaceError, connection
from django.http import HttpRequest, StreamingHttpResponse

from generation.models import AgentRun
from generation.runs.feed import Event, Feed, pulse
from regulations.refusals import Refused

Application = Callable[[Any, Any, Any], Awaitable[None]]

POLL_SECONDS = 0.4
HEARTBEAT_SECONDS = 10.0
_OPENING = "retry: 1000\n\n"
_HEARTBEAT = ": heartbeat\n\n"
_HEADERS = {"Cache-Control": "no-cache, no-store, no-transform", "X-Accel-Buffering": "no"}
_SCOPE_KEY = "quizsite.viewers"

logger = logging.getLogger(__name__)

# Set when the server is stopping. Its viewers reconnect to the next one.
closing = threading.Event()
# However many watch, they use this many threads and connections between them.
_pollers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="streams")


@dataclass
class _Viewer:
    feed: Feed
    may_watch: Callable[[], bool]
    is_finished: bool = False
    pulse: object = None
    heard_at: float = field(default_factory=time.monotonic)

    def poll(self) -> str:
        try:
            return self._news()
        except (DatabaseError, InterfaceError) as error:
            logger.warning("A run's stream has ended, and its viewer will reconnect: %s", error)
            self.is_finished = True
            return ""
        finally:
            connection.close()

    def _news(self) -> str:
        now = time.monotonic()
        before, self.pulse = self.pulse, _shared_pulse(self.feed.run_id, now // POLL_SECONDS)
        has_news = self.feed.is_behind or self.pulse != before
        if not has_news and now - self.heard_at < HEARTBEAT_SECONDS:
            return ""
        if not self.may_watch():
            self.is_finished = True
            return ""
        text = "".join(map(_as_text, self.feed.news())) if has_news else _HEARTBEAT
        self.heard_at, self.is_finished = now, self.feed.has_ended
        return text


@lru_cache(maxsize=256)
def _shared_pulse(run_id: int, _moment: float) -> object:
    """Read once in each interval, for all of a run's viewers."""
    return pulse(run_id)


def stream_run(
    request: HttpRequest, run: AgentRun, may_watch: Callable[[], bool]
) -> StreamingHttpResponse:
    """`may_watch` is asked afresh before anything is sent."""
    feed = Feed(run.pk, _last_event_id(request))
    viewers = getattr(request, "scope", {}).get(_SCOPE_KEY)
    if viewers is not None:
        viewers.append(_Viewer(feed, may_watch))
    body = _so_far(feed) if viewers is None else [_OPENING]
    return StreamingHttpResponse(body, content_type="text/event-stream", headers=_HEADERS)


def with_event_streams(application: Application) -> Application:
    async def streaming(scope: Any, receive: Any, send: Any) -> None:
        viewers: list[_Viewer] = []

        async def send_and_keep_open(message: Any) -> None:
            if message.get("status", 200) != 200:
                viewers.clear()
            is_body = message["type"] == "http.response.body"
            await send({**message, "more_body": True} if viewers and is_body else message)

        has_left = False

        async def receive_and_note() -> Any:
            nonlocal has_left
            message = await receive()
            has_left = message["type"] == "http.disconnect"
            return message

        await application({**scope, _SCOPE_KEY: viewers}, receive_and_note, send_and_keep_open)
        if viewers and not has_left:
            await _follow(viewers[0], receive, send)

    return streaming


async def _follow(viewer: _Viewer, receive: Any, send: Any) -> None:
    # The request has been read, so the only message still to come is that the viewer has left.
    leaving = asyncio.ensure_future(receive())
    try:
        while not (leaving.done() or closing.is_set()):
            if text := await asyncio.wrap_future(_pollers.submit(viewer.poll)):
                await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
            if viewer.is_finished:
                break
            await asyncio.wait([leaving], timeout=0 if viewer.feed.is_behind else POLL_SECONDS)
        await send({"type": "http.response.body"})
    finally:
        leaving.cancel()


def _so_far(feed: Feed) -> Iterator[str]:
    """Under WSGI waiting would cost a thread, so the viewer gets what there is, and reconnects."""
    yield _OPENING
    yield from map(_as_text, feed.news())
    while feed.is_behind:
        yield from map(_as_text, feed.news())


def _as_text(event: Event) -> str:
    identity = "" if event.id is None else f"id: {event.id}\n"
    return f"{identity}event: {event.name}\ndata: {json.dumps(event.data)}\n\n"


def _last_event_id(request: HttpRequest) -> int:
    """A browser sends the header only when it reconnects by itself, so `after` stands in."""
    given = request.headers.get("Last-Event-ID", "").strip() or request.GET.get("after") or "0"
    if not given.isdecimal() or len(given) > 9:
        raise Refused("Last-Event-ID, or `after`, must be the number of a step.")
    return int(given)
