"""Lends the ranking the embedding model that finds duplicates, if the site has it."""

from collections.abc import Sequence
from functools import lru_cache

from generation.checks.similarity import embeddings, vectors
from generation.checks.similarity.gist import Gist


def closeness(text: str, others: Sequence[str]) -> list[float]:
    if not embeddings.is_on() or embeddings.status():
        return []
    return [vectors.cosines(_vector(text), _vector(other))[0] for other in others]


@lru_cache(maxsize=4096)
def _vector(text: str) -> bytes:
    [vector] = embeddings.embed([Gist(text, key="")])
    assert vector is not None
    return vector
