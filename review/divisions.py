"""Finds a chapter or section of a law by what people call it."""

import re
from collections.abc import Sequence

from regulations.editions import current_texts
from regulations.models import Chunk
from review.chapters import chapters_of


def provisions_under(division: str, regulation: str | None) -> set[int]:
    """`division` is a heading or its label, or several with ">" between them."""
    steps = [_plain(step) for step in re.split("[>›]", division)]
    chunks = Chunk.objects.filter(edition__is_current=True).order_by()
    if regulation:
        chunks = chunks.filter(edition__regulation__slug=regulation)
    rows = chunks.values_list("provision", "hierarchy_path")
    return {provision for provision, path in rows if _passes_through(path[1:-1], steps)}


def divisions_of(regulation: str) -> dict[str, str]:
    """What `provisions_under` takes for each, and its whole name."""
    edition = current_texts().filter(regulation__slug=regulation).first()
    chapters = chapters_of(edition) if edition else []
    return {" > ".join(map(_label, each.headings)): each.name for each in chapters}


def _passes_through(headings: Sequence[str], steps: Sequence[str]) -> bool:
    names = ((_plain(heading), _plain(_label(heading))) for heading in headings)
    # Each step goes on from the heading that the one before it matched.
    return all(any(step in each for each in names) for step in steps)


def _label(heading: str) -> str:
    return heading.partition(" - ")[0]


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
