"""A regulation as a proposal by search sees it."""

import re
from collections.abc import Iterable, Sequence

from generation.orders import substance
from regulations import passages
from regulations.chunks import ParsedChunk
from regulations.models import Chunk, Edition
from regulations.relevance.index import Index, heading_of
from regulations.relevance.ranking import Ranked, rank
from review.banks import limits
from review.banks.outline import Item

# Beyond this many rules, a longer law gets no larger share.
AMPLE_RULES = 80


class Law:
    """One of the bank's regulations, ranked for its audience."""

    def __init__(self, chunks: Sequence[Chunk], edition: Edition, audience: str) -> None:
        self.edition, self.slug = edition, edition.regulation.slug
        self._stored = {chunk.label: chunk for chunk in chunks}
        self.excluded = {chunk.label for chunk in chunks if chunk.provision.excluded}
        self.index = Index([chunk.parsed() for chunk in chunks], edition.language)
        self.ranking = rank(self.index, audience, self.excluded)

    def item(self, chunk: ParsedChunk, reason: str) -> Item:
        stored = self._stored[chunk.label]
        return Item(
            provision=stored.provision_id,
            regulation=self.slug,
            label=chunk.label,
            heading=heading_of(chunk),
            edition=str(self.edition.uid),
            position=stored.position,
            rules=substance(passages.whole(chunk)),
            reason=reason,
        )

    def items(self, ranked: Iterable[Ranked]) -> list[Item]:
        return [self.item(each.chunk, each.reason) for each in ranked]

    def in_order(self, ranked: Iterable[Ranked]) -> list[Ranked]:
        return sorted(ranked, key=lambda each: self._stored[each.chunk.label].position)

    @property
    def short_names(self) -> set[str]:
        """Such as "gdpr": from its slug, and the initials of its short title."""
        titles = re.findall(r"\(([^()]+)\)", self.edition.title)
        initials = ("".join(word[0] for word in title.split()).lower() for title in titles)
        names = {*self.slug.split("-"), *initials}
        return {
            n for n in names if len(n) > 2 and n[0].isalpha() and n not in self.index.vocabulary
        }


def as_title(text: str) -> str:
    return text if len(text) <= limits.MAX_TITLE else f"{text[: limits.MAX_TITLE - 1]}…"


def rules_in(items: Iterable[Item]) -> float:
    return sum(item.rules for item in items)
