"""What one process has lately seen of one model: whether it answers, and at what length."""

import contextlib
import math
import threading
import time
from collections.abc import Iterator

# While a model is down, one call this often sees whether it is back.
PROBE_SECONDS = 30.0
_USUAL_REPLY_TOKENS = 1000
_FADING = 0.98


class Standing:
    """Times are from `time.monotonic`."""

    def __init__(self) -> None:
        self.answered_at = -math.inf
        # When a call last gave up on it, and why, unless it has answered since.
        self.down: tuple[float, Exception] | None = None
        self._probed_at = -math.inf
        self._calls_began: list[float] = []
        self._reply_tokens: dict[str, float] = {}
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def calling(self) -> Iterator[None]:
        began = time.monotonic()
        with self._lock:
            self._calls_began.append(began)
        try:
            yield
            self.note_answer()
        finally:
            with self._lock:
                self._calls_began.remove(began)

    def note_answer(self) -> None:
        self.answered_at, self.down = time.monotonic(), None

    def works_since(self, moment: float) -> bool:
        """It has answered since then, or has been busy with one call for all that time."""
        with self._lock:
            return self.answered_at >= moment or any(at <= moment for at in self._calls_began)

    def went_down(self, error: Exception) -> None:
        self._probed_at = time.monotonic()
        self.down = (self._probed_at, error)

    def take_probe(self) -> bool:
        """True for the one call that should try a model that is down."""
        with self._lock:
            now = time.monotonic()
            if now < self._probed_at + PROBE_SECONDS or self._calls_began:
                return False
            self._probed_at = now
            return True

    def reply_tokens(self, kind: str) -> int:
        """What to allow beyond the prompt: about the most that such a call has lately needed."""
        return math.ceil(self._reply_tokens.get(kind, _USUAL_REPLY_TOKENS))

    def note_reply(self, kind: str, tokens: int) -> None:
        faded = self._reply_tokens.get(kind, _USUAL_REPLY_TOKENS) * _FADING
        self._reply_tokens[kind] = max(tokens, faded)
