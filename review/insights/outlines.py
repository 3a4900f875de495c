"""What the coverage map needs to know of an edition's text."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext, gettext_noop

from regulations.models import Chunk, Edition
from regulations.passages import is_placeholder, is_substantive

_PARTS = {
    **dict.fromkeys(("title", "preamble", "citation", "recital"), gettext_noop("Preamble")),
    "annex": gettext_noop("Annexes"),
    "concluding_formulas": gettext_noop("Closing"),
}
_UNDIVIDED = gettext_noop("Provisions")


class Place(NamedTuple):
    provision_id: int
    position: int
    label: str
    number: str
    title: str
    chapter: str
    is_substantive: bool
    # False for a heading alone, and for a provision that only keeps its number.
    has_text: bool


# Chunks never change, so this cannot go stale. Exclusions and counts are read afresh.
_known: dict[UUID, list[Place]] = {}


def outlines(editions: Iterable[Edition]) -> dict[int, list[Place]]:
    """By the edition's id, in the law's order."""
    uids = {edition.pk: edition.uid for edition in editions}
    if read := {pk: list[Place]() for pk, uid in uids.items() if uid not in _known}:
        for chunk in Chunk.objects.filter(edition__in=read).iterator():
            read[chunk.edition_id].append(_place(chunk))
        _known.update({uids[pk]: places for pk, places in read.items()})
    return {pk: _known[uid] for pk, uid in uids.items()}


def chapter_name(chapter: str) -> str:
    """Outlines are shared between readers, so what is not the law's own word is translated late."""
    return gettext(chapter) if chapter in (*_PARTS.values(), _UNDIVIDED) else chapter


def _place(chunk: Chunk) -> Place:
    parsed, divisions = chunk.parsed(), chunk.hierarchy_path[1:-1] or [_UNDIVIDED]
    return Place(
        chunk.provision_id,
        chunk.position,
        chunk.label,
        chunk.number,
        chunk.title,
        _PARTS.get(chunk.section_type) or divisions[0],
        is_substantive(parsed),
        bool(parsed.units) and not is_placeholder(parsed),
    )
