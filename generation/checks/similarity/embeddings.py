"""Turns questions into vectors, when the model can be had."""

import threading
import time
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from generation import environment
from generation.checks.similarity import model_files
from generation.checks.similarity.gist import Gist

if TYPE_CHECKING:
    from generation.checks.similarity.encoder import Encoder

PATIENCE_SECONDS = 18.0

_ALONE = "Word overlap alone finds duplicates, because"
_starting = threading.Lock()


def embed(gists: Sequence[Gist]) -> list[bytes | None]:
    """A vector to store for each question; None when there is no model. Thread-safe."""
    encoder = _load().encoder if gists and is_on() else None
    return [encoder.encode(gist) if encoder else None for gist in gists]


def status() -> str | None:
    """None if the model is ready, else why not and what to do. Downloads it if need be."""
    if not is_on():
        return f"{_ALONE} QUIZSITE_EMBEDDINGS is false; set it to true to use the embedding model."
    loader = _load()
    return None if loader.encoder else f"{_ALONE} the embedding model {loader.problem}."


def is_downloaded() -> bool:
    return not model_files.missing()


class _Loader:
    """Works in the background: a hanging network holds nobody, and a slow one still delivers."""

    def __init__(self) -> None:
        self.encoder: Encoder | None = None
        self.problem = "has not arrived yet; wait, or check that huggingface.co can be reached"
        # Reading from disk always ends, so only a download is given up on.
        self._deadline = None if is_downloaded() else time.monotonic() + PATIENCE_SECONDS
        self._thread = threading.Thread(target=self._run, name="embedding-model", daemon=True)
        self._thread.start()

    def wait(self) -> None:
        self._thread.join(self._deadline and max(0, self._deadline - time.monotonic()))

    def _run(self) -> None:
        # The hub's client and the runtime raise many unrelated types, plain Exception included.
        folder = model_files.folder()
        try:
            model_files.download()
        except Exception as error:
            self.problem = (
                f"could not be downloaded ({type(error).__name__}); check that huggingface.co "
                f"can be reached and that {folder} is writable, then restart"
            )
            return
        try:
            from generation.checks.similarity.encoder import Encoder

            self.encoder = Encoder(folder)
        except Exception as error:
            self.problem = (
                f"could not be loaded ({type(error).__name__}); delete {folder} and restart"
            )


@cache
def _loader() -> _Loader:
    return _Loader()


def _load() -> _Loader:
    with _starting:
        loader = _loader()
    loader.wait()
    return loader


def is_on() -> bool:
    return environment.flag("QUIZSITE_EMBEDDINGS", default=True)
