"""Compares new questions with those that a regulation has. Runs on the database thread."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from django.db.models import QuerySet

from generation.checks.similarity import embeddings
from generation.checks.similarity.gist import Gist
from generation.checks.similarity.index import Index
from generation.models import Fingerprint, QuestionDraft
from regulations.models import Regulation

# A reviewer's edit is stored without a vector. This many get one at each look.
_MAX_LATE_VECTORS = 50
_ROWS_AT_ONCE = 2000


@dataclass
class _Loaded:
    index: Index = field(default_factory=Index)
    last_id: int = 0


@dataclass(frozen=True)
class Relatives:
    twin: QuestionDraft | None
    enemies: list[QuestionDraft]


class Bank:
    """Holds the regulation's lock until commit, so two workers cannot both admit one question.

    Make it before storing any question: its index outlives the transaction, so it must take in
    committed rows only.
    """

    def __init__(self, regulation_id: int, language: str) -> None:
        regulation = Regulation.objects.select_for_update(no_key=True).get(pk=regulation_id)
        loaded = _loaded(regulation.pk, regulation.created_at.isoformat(), language)
        new = Fingerprint.objects.filter(
            question__provision__regulation=regulation,
            question__language=language,
        ).order_by("pk")
        to_embed = _MAX_LATE_VECTORS
        for row in _after(new, loaded.last_id):
            if row.vector is None and to_embed and embeddings.is_on():
                to_embed -= 1
                _add_late_vector(row)
            loaded.index.add(
                row.question_id, row.plain(), bytes(row.vector) if row.vector else None
            )
            loaded.last_id = row.pk
        self._index = loaded.index

    def relatives(
        self,
        gist: Gist,
        vector: bytes | None,
        but: int | None = None,
        *,
        with_variants: bool = True,
    ) -> Relatives:
        matches = self._index.match(gist, vector)
        if not (matches.duplicates or matches.enemies):
            return Relatives(None, [])
        asked = QuestionDraft.objects.filter(status__in=QuestionDraft.ASKED).select_related(
            "latest"
        )
        asked = asked if with_variants else asked.filter(original=None)
        found = asked.in_bulk({*matches.duplicates, *matches.enemies} - {but})
        twin = next((found[each] for each in matches.duplicates if each in found), None)
        return Relatives(twin, [found[each] for each in matches.enemies if each in found])


@lru_cache(maxsize=8)
def _loaded(regulation_id: int, created_at: str, language: str) -> _Loaded:
    return _Loaded()


def _after(rows: QuerySet[Fingerprint], last_id: int) -> Iterator[Fingerprint]:
    """In batches. Mostly there are a few, for which a server's cursor would take three trips."""
    while True:
        batch = list(rows.filter(pk__gt=last_id)[:_ROWS_AT_ONCE])
        yield from batch
        if len(batch) < _ROWS_AT_ONCE:
            return
        last_id = batch[-1].pk


def _add_late_vector(row: Fingerprint) -> None:
    if embeddings.is_downloaded() and (vector := embeddings.embed([row.plain()])[0]):
        row.vector = vector
        row.save(update_fields=["vector"])
