"""Finds the words that a person selected or typed in a provision's text."""

import re
from dataclasses import dataclass, replace
from typing import Self

from generation.checks.evidence import locate
from generation.drafts import Span
from regulations import passages
from regulations.chunks import ParsedChunk

# What a page shows as it is. It makes layout of white space, and of the bars between cells.
_SHOWN = re.compile(r"[^\s|]")


@dataclass(frozen=True)
class Quote:
    words: str
    # For selected words: how often the same characters come earlier. selecting.js counts alike.
    occurrence: int | None = None

    @classmethod
    def of(cls, chunk: ParsedChunk, span: Span) -> Self:
        words, start = chunk.content[span.start : span.end], len(_bare(chunk.content[: span.start]))
        return cls(words, sum(place < start for place in _places(words, chunk)))

    def span_in(self, chunk: ParsedChunk) -> Span | None:
        return self._selected(chunk, len(_bare(self.words))) or locate(
            self.words, passages.whole(chunk)
        )

    def completed(self, chunk: ParsedChunk, length: int | None) -> Self:
        """In the law's own spelling. An address holds only the start of a long selection."""
        span = self._selected(chunk, length) if length else self.span_in(chunk)
        return self.of(chunk, span) if span else replace(self, occurrence=None)

    def _selected(self, chunk: ParsedChunk, length: int) -> Span | None:
        places = _places(self.words, chunk)
        if self.occurrence is None or self.occurrence >= len(places):
            return None
        offsets = [match.start() for match in _SHOWN.finditer(chunk.content)]
        own = offsets[places[self.occurrence] :][:length]
        return Span(own[0], own[-1] + 1)


def _bare(text: str) -> str:
    return "".join(_SHOWN.findall(text))


def _places(words: str, chunk: ParsedChunk) -> list[int]:
    if not (wanted := _bare(words)):
        return []
    return [m.start() for m in re.finditer(f"(?={re.escape(wanted)})", _bare(chunk.content))]
