"""kombu's filesystem transport, made safe for several processes.

The original writes a message in place, so a worker can read half of it and stop. Here a message
appears by a rename, and is taken by another.
"""

import contextlib
import threading
import time
import uuid
from collections import defaultdict, deque
from datetime import timedelta
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads

# Its job was sent again long ago, if it is still to be done.
STALE_AFTER = timedelta(days=1)

# A job that ends sends the next and frees a thread. Neither should wait for the next poll.
_worth_a_look = threading.Event()


class Channel(filesystem.Channel):
    # Fanout serves only remote control, which is off, and needs tables on disk.
    supports_fanout = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Listing the folder again for each message would be quadratic in a long queue.
        self._listed: defaultdict[str, deque[Path]] = defaultdict(deque)

    @property
    def data_folder_in(self) -> Path:
        folder: Path = self.transport_options["folder"]
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    @property
    def control_folder(self) -> Path:
        return self.data_folder_in

    def _put(self, queue: str, payload: Any, **_: Any) -> None:  # type: ignore[override]
        draft = self.data_folder_in / f"{time.time_ns()}_{uuid.uuid4().hex}.writing"
        draft.write_text(dumps(payload), encoding="utf-8")
        draft.rename(draft.with_suffix(f".{queue}.msg"))
        _worth_a_look.set()

    def basic_ack(self, *args: Any, **kwargs: Any) -> None:
        super().basic_ack(*args, **kwargs)
        _worth_a_look.set()

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        listed = self._listed[queue]
        if not listed:
            listed.extend(sorted(self.data_folder_in.glob(f"*.{queue}.msg")))
        while listed:
            path = listed.popleft()
            try:
                taken = path.rename(path.with_suffix(".taken"))
            except FileNotFoundError:
                continue  # Another worker was quicker.
            text = taken.read_bytes()
            taken.unlink()
            try:
                return loads(text)
            except ValueError:
                continue  # Damaged by a power cut. The sweeper sends its job again.
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        """One look, and at most one pause, so that a worker also hears at once of a stop."""
        _worth_a_look.clear()
        channels: Any = self.cycle
        try:
            channels.get(self._deliver)
        except Empty:
            _worth_a_look.wait(self.polling_interval)
            raise TimeoutError from None


def clear_out(folder: Path) -> None:
    """Deletes what killed processes left: half-written messages, and those of their own queues."""
    oldest = time.time() - STALE_AFTER.total_seconds()
    for path in folder.glob("*_*.*"):
        # A worker may take it meanwhile.
        with contextlib.suppress(FileNotFoundError):
            if path.stat().st_mtime < oldest:
                path.unlink()
