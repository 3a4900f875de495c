"""Compares new questions with those that a regulation has. Runs on the database thread."""

from dataclasses import dataclass, field
from functools import lru_cache

from generation.checks.similarity import embeddings
from generation.checks.similarity.gist import Gist
from generation.checks.similarity.index import Index
from generation.models import Fingerprint, QuestionDraft
from regulations.models import Regulation

# A reviewer's edit is stored without a vector. This many get one at each look.
_MAX_LATE_VECTORS = 50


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
            pk__gt=loaded.last_id,
            question__provision__regulation=regulation,
            question__language=language,
        ).order_by("pk")
        to_embed = _MAX_LATE_VECTORS if embeddings.is_downloaded() else 0
        for row in new.iterator():
            if row.vector is None and to_embed:
                to_embed -= 1
                _add_late_vector(row)
            loaded.index.add(
                row.question_id, row.plain(), bytes(row.vector) if row.vector else None
            )
            loaded.last_id = row.pk
        self._index = loaded.index

    def relatives(self, gist: Gist, vector: bytes | None, but: int | None = None) -> Relatives:
        matches = self._index.match(gist, vector)
        if not (matches.duplicates or matches.enemies):
            return Relatives(None, [])
        asked = QuestionDraft.objects.filter(status__in=QuestionDraft.ASKED).select_related(
            "latest"
        )
        found = asked.in_bulk({*matches.duplicates, *matches.enemies} - {but})
        twin = next((found[each] for each in matches.duplicates if each in found), None)
        return Relatives(twin, [found[each] for each in matches.enemies if each in found])


@lru_cache(maxsize=8)
def _loaded(regulation_id: int, created_at: str, language: str) -> _Loaded:
    return _Loaded()


def _add_late_vector(row: Fingerprint) -> None:
    if vector := embeddings.embed([row.plain()])[0]:
        row.vector = vector
        row.save(update_fields=["vector"])
