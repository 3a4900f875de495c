"""A provision's defined terms, numbered for the page that explains them in place."""

from bisect import bisect
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from regulations.definitions import Definition, Glossary
from regulations.models import Chunk
from review.pages.law_text import Term


@dataclass(frozen=True)
class Terms:
    places: list[Term]
    # What each number stands for, from 1.
    meanings: list[tuple[Definition, ...]]


def terms_of(chunk: Chunk) -> Terms:
    return _terms(chunk.edition.uid, chunk)


# Chunks never change. The edition's uid is in the keys because a database may reuse ids.
@lru_cache(maxsize=512)
def _terms(edition: UUID, chunk: Chunk) -> Terms:
    parsed = chunk.parsed()
    line_starts = [unit.start for unit in parsed.units]
    numbers: dict[tuple[Definition, ...], int] = {}
    places: dict[tuple[int, int], Term] = {}
    for use in _glossary(edition).uses_in(parsed):
        number = numbers.setdefault(use.definitions, len(numbers) + 1)
        # Once in a line is enough; more would underline half of the law.
        places.setdefault(
            (bisect(line_starts, use.start), number), Term(use.start, use.end, number)
        )
    return Terms(list(places.values()), list(numbers))


@lru_cache(maxsize=32)
def _glossary(edition: UUID) -> Glossary:
    return Glossary(chunk.parsed() for chunk in Chunk.objects.filter(edition__uid=edition))
