"""Requests take turns at the database, so that a crowd queues and does not exhaust the pool.

Under ASGI each request has a thread and a connection of its own. A turn begins once the request
has arrived and ends before the reply is sent, so a slow client holds neither turn nor connection.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import connections
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from quizsite import database, unavailable

# Proxies commonly give up after a minute.
WAIT_SECONDS = 50
MAX_WAITING = 1000
# For what takes no turn: health checks, and the bodies of streams.
_SPARE_CONNECTIONS = 2
_PROBES = ("/healthz", "/health", "/readyz")
# These can take minutes.
_SLOW = re.compile(
    r"GET /api/v1/export$|POST /api/v1/imports$|POST /admin/(exports?|imports|audits|health)/"
)


class Turns:
    """First come, first served. But slow requests and the API each leave some turns to the rest."""

    def __init__(self, count: int) -> None:
        self._any = asyncio.Semaphore(count)
        self._api = asyncio.Semaphore(max(1, count // 2))
        self._slow = asyncio.Semaphore(max(1, count // 4))
        self._waiting = 0

    @asynccontextmanager
    async def take(self, request: HttpRequest) -> AsyncIterator[bool]:
        """False if the queue is full, or the wait too long."""
        async with AsyncExitStack() as held:
            yield self._waiting < MAX_WAITING and await self._wait(request, held)

    async def _wait(self, request: HttpRequest, held: AsyncExitStack) -> bool:
        self._waiting += 1
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                for share in self._shares(request):
                    await held.enter_async_context(share)
        except TimeoutError:
            return False
        finally:
            self._waiting -= 1
        return True

    def _shares(self, request: HttpRequest) -> list[asyncio.Semaphore]:
        if _SLOW.match(f"{request.method} {request.path_info}"):
            return [self._slow, self._any]
        return [self._api, self._any] if request.path_info.startswith("/api/") else [self._any]


class Handler(ASGIHandler):
    def __init__(self) -> None:
        super().__init__()
        self._turns = Turns(database.pool_size() - _SPARE_CONNECTIONS)

    async def run_get_response(self, request: Any) -> HttpResponseBase:
        if _needs_no_turn(request):
            return await self._respond(request)
        async with self._turns.take(request) as has_turn:
            if not has_turn:
                unavailable.turn_away(request)
            return await self._respond(request)

    async def _respond(self, request: Any) -> HttpResponseBase:
        """A client that leaves cannot stop the thread, so its turn lasts until the work ends."""
        work = asyncio.ensure_future(self._respond_and_disconnect(request))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            await sync_to_async((await work).close)()
            raise

    async def _respond_and_disconnect(self, request: Any) -> HttpResponseBase:
        try:
            return await super().run_get_response(request)
        finally:
            await sync_to_async(connections.close_all)()


def _needs_no_turn(request: HttpRequest) -> bool:
    path = request.path_info
    return path.removeprefix("/api/v1") in _PROBES or path.startswith(settings.STATIC_URL)
