"""Chooses the text of the regulation that each question is checked against."""

from functools import cache

from generation.audit import checking
from generation.audit.checking import Checked
from generation.audit.reading import Entry
from regulations.models import Chunk, Edition
from regulations.search import PassageSearch


class Texts:
    """The text in its language, or else `usual`; but one that has its quotes comes first."""

    def __init__(self, usual: Edition, *, by_language: bool) -> None:
        others = usual.regulation.editions.filter(is_current=True).exclude(language=usual.language)
        self._editions, self._by_language = [usual, *others], by_language
        self._chunks = cache(lambda text: {each.label: each for each in text.chunks.all()})
        self._search = cache(
            lambda text: PassageSearch([each.parsed() for each in self._chunks(text).values()])
        )

    def check(self, entry: Entry) -> tuple[Checked, Chunk | None]:
        wanted = entry.language if self._by_language else ""
        editions = sorted(self._editions, key=lambda each: each.language != wanted)
        tried = []
        for edition in editions:
            checked = checking.check(entry, self._search(edition), edition.title)
            passage = checked.passage
            tried.append((checked, self._chunks(edition)[passage.chunk.label] if passage else None))
            is_located = any(
                f.check == "evidence_located" and not f.failed for f in checked.findings
            )
            if is_located or not entry.quotes:
                return tried[-1]
        return tried[0]
