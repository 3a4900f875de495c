"""Whether this web process is ready for requests, for a load balancer that has no key."""

import logging
import os
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.core.files.storage import FileSystemStorage, storages
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.http import HttpRequest, HttpResponse, JsonResponse

PATIENCE_SECONDS = 2.0
# Anyone may ask, so an answer is reused for this long.
FRESH_SECONDS = 1.0
OK = "ok"
_PATHS = {base + name for base in ("/", "/api/v1/") for name in ("healthz", "health", "readyz")}

logger = logging.getLogger(__name__)


def is_probe(request: HttpRequest) -> bool:
    return request.path_info in _PATHS


def accept_any_host(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """A probe comes by an address that no setting could list. Its reply does not use the host."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_probe(request):
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware


class Part:
    """Asked on one thread at a time, so a service that hangs can pile nothing up."""

    def __init__(self, name: str, ask: Callable[[], str]) -> None:
        self.name, self._ask = name, ask
        self._lock = threading.Lock()
        self._asking: threading.Thread | None = None
        self._state, self._answered_at = OK, -float("inf")

    def refresh(self) -> None:
        with self._lock:
            is_fresh = time.monotonic() - self._answered_at < FRESH_SECONDS
            if not is_fresh and not (self._asking and self._asking.is_alive()):
                self._asking = threading.Thread(target=self._find_out, daemon=True)
                self._asking.start()

    def state_by(self, deadline: float) -> str:
        with self._lock:
            asking = self._asking
        if asking:
            asking.join(max(0, deadline - time.monotonic()))
        return "no answer" if asking and asking.is_alive() else self._state

    def _find_out(self) -> None:
        try:
            state = cause = self._ask()
        except Exception as error:  # Each driver has errors of its own.
            state, cause = "unavailable", str(error)
        if state != self._state:
            level = logging.INFO if state == OK else logging.WARNING
            logger.log(level, "Readiness of the %s: %s", self.name, cause)
        self._state, self._answered_at = state, time.monotonic()


def ready(request: HttpRequest) -> JsonResponse:
    """Only the database decides. Without the rest, the bank is still served and runs wait."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    for part in PARTS:
        part.refresh()
    states = {part.name: part.state_by(deadline) for part in PARTS}
    if states["database"] != OK:
        return JsonResponse({"status": "not ready", **states}, status=503)
    return JsonResponse({"status": OK if set(states.values()) == {OK} else "degraded", **states})


def _database() -> str:
    try:
        applied = MigrationRecorder(connection).applied_migrations()
    finally:
        connection.close()
    return OK if _migrations() <= applied.keys() else "not migrated"


@cache
def _migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def _broker() -> str:
    from review import health

    check = health.ask_the_broker()
    if check.state == "fail":
        raise ConnectionError(check.message)
    return OK


def _storage() -> str:
    """Writes nothing, since it is asked all day. `doctor` does write."""
    storage = storages["default"]
    if not isinstance(storage, FileSystemStorage):
        storage.exists("readyz")
        return OK
    root = Path(storage.location)
    # The folder is made with the first upload.
    folder = next(filter(os.path.lexists, (root, *root.parents)))
    return OK if folder.is_dir() and os.access(folder, os.W_OK) else "unavailable"


PARTS = [Part("database", _database), Part("broker", _broker), Part("storage", _storage)]
