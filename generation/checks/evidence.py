"""Finds a proposed quote in the law, forgiving only white space, quote marks and dashes."""

import re
from collections.abc import Sequence
from functools import lru_cache

from generation.checks.findings import Concern, Finding, verdict
from generation.drafts import Span
from regulations.passages import Passage

MIN_QUOTE_WORDS = 3

_QUOTE_MARKS = "\"'`´‘’‚‛“”„‟«»‹›"
_DASHES = "-‐‑‒–—―−"
_TOKEN = re.compile(r"\w+|\S")
# Character for character, so offsets hold. A pattern with classes of these is slow to compile.
_PLAIN = str.maketrans(dict.fromkeys(_QUOTE_MARKS, " ") | dict.fromkeys(_DASHES, "-"))


def locate(quote: str, passage: Passage) -> Span | None:
    """The first place in the chunk that holds the quote, preferring the passage's own lines."""
    tokens = _TOKEN.findall(quote.translate(_PLAIN))
    content = passage.chunk.content
    plain, without_gaps = _searchable(content)
    if not tokens or "".join(tokens) not in without_gaps:
        return None
    first, *rest = map(re.escape, tokens)
    # Whole words only: "5 days" is not in "15 days". Looking back from the end of the first word
    # lets the search skip ahead to it.
    before = rf"(?<!\w{first})(?<!\d[.,]{first})" if tokens[0][0].isalnum() else ""
    body = r"\s*".join([first + before, *rest])
    after = r"(?!\w)(?![.,]\d)" if tokens[-1][-1].isalnum() else ""
    spans = [_with_marks(content, *match.span()) for match in re.finditer(body + after, plain)]
    in_passage = (span for span in spans if passage.holds(span.start))
    return next(in_passage, spans[0] if spans else None)


def check_quotes(quotes: Sequence[str], passage: Passage) -> tuple[tuple[Span, ...], Finding]:
    located = {quote: locate(quote, passage) for quote in quotes}
    spans = sorted({span for span in located.values() if span}, key=lambda s: (s.start, s.end))
    problem = None
    if missing := [quote for quote, span in located.items() if span is None]:
        problem = f"The quote “{missing[0]}” is not in the provision; copy its words exactly."
    elif all(len(quote.split()) < MIN_QUOTE_WORDS for quote in quotes):
        problem = "Quote the words of the provision that prove the key, as a whole clause."
    return tuple(spans), verdict("evidence_located", Concern.KEY, problem)


@lru_cache(maxsize=256)
def _searchable(content: str) -> tuple[str, str]:
    """Kept, since a fact checker's quotes are sought in every provision that it was shown."""
    plain = content.translate(_PLAIN)
    return plain, "".join(plain.split())


def _with_marks(content: str, start: int, end: int) -> Span:
    """Takes in a quote mark at either edge whose partner is inside the span."""
    if any(character in _QUOTE_MARKS for character in content[start:end]):
        start -= start > 0 and content[start - 1] in _QUOTE_MARKS
        end += end < len(content) and content[end] in _QUOTE_MARKS
    return Span(start, end)
