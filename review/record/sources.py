"""The law behind the record: editions, exact words and approval rules, each read once."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from regulations.chunks import ParsedChunk
from regulations.citations import identifier_of
from regulations.language import name_of
from regulations.models import Chunk, Edition
from review.models import ApprovalRule


class Text(NamedTuple):
    edition_id: int
    chunk: ParsedChunk


class Sources:
    """It grows with the laws that are cited, and not with the number of questions."""

    def __init__(self) -> None:
        self.texts: dict[int, Text] = {}
        self._editions: dict[int, dict[str, Any]] = {}
        self._rules = list(ApprovalRule.objects.all())

    def load(self, chunk_ids: Iterable[int], edition_ids: Iterable[int] = ()) -> None:
        for chunk in Chunk.objects.filter(pk__in=set(chunk_ids) - self.texts.keys()):
            self.texts[chunk.pk] = Text(chunk.edition_id, chunk.parsed())
        wanted = {*edition_ids, *(text.edition_id for text in self.texts.values())}
        editions = Edition.objects.filter(pk__in=wanted - self._editions.keys())
        for edition in editions.select_related("regulation").defer("summary", "warnings"):
            self._editions[edition.pk] = _edition_json(edition)

    def edition(self, edition_id: int) -> dict[str, Any]:
        return self._editions[edition_id]

    def words(self, chunk_id: int, start: int, end: int) -> dict[str, Any]:
        edition_id, chunk = self.texts[chunk_id]
        return {
            "edition": self._editions[edition_id]["id"],
            "pinpoint": chunk.pinpoint(start, end),
            "quote": chunk.content[start:end],
        }

    def rules(self, regulation_id: int | None) -> list[dict[str, Any]]:
        return [
            {"approvals": rule.approvals, "set_by": rule.user_name, "at": rule.created_at}
            for rule in self._rules
            if rule.regulation_id == regulation_id
        ]


def approvals_required(rules: list[dict[str, Any]], when: datetime) -> int:
    return next((rule["approvals"] for rule in reversed(rules) if rule["at"] <= when), 1)


def _edition_json(edition: Edition) -> dict[str, Any]:
    return {
        "id": str(edition.uid),
        "regulation": edition.regulation.slug,
        "title": edition.title,
        "identifier": identifier_of(edition),
        "date": edition.date,
        "language": edition.language,
        "language_name": name_of(edition.language),
        "file_name": edition.file_name,
        "sha256": edition.sha256,
        "source_url": edition.source_url,
        "stored_at": edition.created_at,
        "is_current": edition.is_current,
    }
