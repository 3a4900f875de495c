"""The part of a question's JSON that says which words of the law it stands on."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from generation.models import Evidence
from regulations.models import Chunk
from review.public_json.rows import among

# A bank has far fewer provisions than questions, but any number of them.
_CHUNKS_KEPT = 2000
_QUOTE = Evidence.Role.QUOTE.value

# Start, end and role.
Ground = tuple[int, int, str]


class Source:
    """A chunk, read once for all the questions on it."""

    def __init__(self, chunk: Chunk, regulation: str, edition: str, act: str) -> None:
        self.regulation, self.edition = regulation, edition
        self.language = chunk.edition.language
        self._chunk = chunk.parsed()
        self._reference = self._chunk.source_reference
        self._category = self._chunk.hierarchy_path[:-1] or (act,)
        self._pinpoints: dict[tuple[str, ...], str] = {}

    def json(self, grounds: list[Ground]) -> dict[str, Any]:
        chunk = self._chunk
        quotes = sorted({(start, end) for start, end, role in grounds if role == _QUOTE})
        data = {
            "source_reference": self._reference,
            "category": list(self._category),
            "evidence": [
                {
                    "provision": chunk.label,
                    "pinpoint": self._pinpoint(start, end),
                    "quote": chunk.content[start:end],
                }
                for start, end in quotes
            ],
        }
        if not quotes:
            data["citation"] = self._cited(sorted(grounds))
        return data

    def _cited(self, grounds: list[Ground]) -> str:
        chunk = self._chunk
        places = [
            chunk.label if end - start >= len(chunk.content) else self._pinpoint(start, end)
            for start, end, _ in grounds
        ]
        return "; ".join(dict.fromkeys(places)) or chunk.label

    def _pinpoint(self, start: int, end: int) -> str:
        lines = tuple([unit.pinpoint for unit in self._chunk.units_between(start, end)])
        if len(lines) == 1:
            return lines[0]
        if lines not in self._pinpoints:
            self._pinpoints[lines] = self._chunk.pinpoint(start, end)
        return self._pinpoints[lines]


class Sources:
    def __init__(self) -> None:
        self._known: dict[int, Source] = {}

    def anchors(
        self, written_on: Mapping[int, int | None]
    ) -> dict[int, tuple[Source, list[Ground]]]:
        """As `Revision.anchor_or_none` and `grounds_in`, from each revision's own chunk."""
        chunks = {revision: chunk for revision, chunk in written_on.items() if chunk}
        grounds: dict[int, list[Ground]] = defaultdict(list)
        rows = Evidence.objects.filter(among("revision", written_on), role__in=Evidence.GROUNDS)
        for revision, chunk, start, end, role in rows.values_list(
            "revision", "chunk", "start", "end", "role"
        ):
            if chunks.get(revision) != chunk:
                chunks[revision], grounds[revision] = chunk, []
            grounds[revision].append((start, end, role))
        self._load(set(chunks.values()))
        return {pk: (self._known[chunk], grounds[pk]) for pk, chunk in chunks.items()}

    def _load(self, wanted: Collection[int]) -> None:
        if len(self._known) > _CHUNKS_KEPT:
            self._known = {pk: self._known[pk] for pk in wanted if pk in self._known}
        missing = Chunk.objects.filter(pk__in=[pk for pk in wanted if pk not in self._known])
        for chunk in missing.order_by().prefetch_related("edition__regulation"):
            edition = chunk.edition
            self._known[chunk.pk] = Source(
                chunk, edition.regulation.slug, str(edition.uid), edition.title
            )
