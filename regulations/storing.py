"""Writes an edition and its chunks, in one transaction."""

import re
from collections.abc import Sequence

from django.db import transaction

from regulations import editions
from regulations.chunks import Document, ParsedChunk, units_to_json
from regulations.comparison import doubts
from regulations.comparison.provisions import ALIKE, compare, likeness
from regulations.models import Chunk, Edition, Provision, Regulation
from regulations.parallel.provisions import match


@transaction.atomic
def store(edition: Edition, document: Document, slug: str) -> None:
    """The first text in a language is current, unless it seems to be another act."""
    regulation, _ = Regulation.objects.select_for_update().get_or_create(
        slug=slug, defaults={"title": document.title, "identifier": document.identifier}
    )
    edition.regulation = regulation
    current = editions.current_beside(edition)
    reasons = [
        doubts.other_identifier(regulation.identifier, document.identifier),
        doubts.other_words(_parsed(current), document.chunks) if current else "",
    ]
    edition.doubt = " ".join(filter(None, reasons))
    edition.is_current = current is None and not edition.doubt
    provisions = _known_provisions(edition, document.chunks)
    new = [
        Provision(regulation=regulation, label=chunk.label)
        for chunk in document.chunks
        if chunk.label not in provisions
    ]
    provisions |= {each.label: each.pk for each in Provision.objects.bulk_create(new)}
    edition.save()
    Chunk.objects.bulk_create(
        Chunk(
            edition=edition,
            provision_id=provisions[chunk.label],
            position=position,
            section_type=chunk.section_type.value,
            number=chunk.number or "",
            label=chunk.label,
            title=chunk.title,
            content=chunk.content,
            hierarchy_path=list(chunk.hierarchy_path),
            units=units_to_json(chunk.units),
            metadata=chunk.metadata,
        )
        for position, chunk in enumerate(document.chunks)
    )


def _known_provisions(edition: Edition, chunks: Sequence[ParsedChunk]) -> dict[str, int]:
    """By label, the provision that each chunk is a text of, where the regulation has it already.

    Within a language the words tell, whatever the numbering. Across languages, labels and places.
    """
    earlier = list(edition.regulation.editions.order_by("-is_current", "-pk"))
    known: dict[str, int] = {}
    for other in earlier:
        if other.language == edition.language and len(known) < len(chunks):
            taken = set(known.values())
            free = {c.label: c for c in other.chunks.all() if c.provision_id not in taken}
            rest = [chunk for chunk in chunks if chunk.label not in known]
            for pair in compare([chunk.parsed() for chunk in free.values()], rest).pairs:
                # A number that was once repealed may come back on a new provision.
                if (
                    pair.old
                    and pair.new
                    and (other.is_current or likeness(pair.old, pair.new) >= ALIKE)
                ):
                    known[pair.new.chunk.label] = free[pair.old.chunk.label].provision_id
    translations = [e for e in earlier if e.language != edition.language and not e.doubt]
    if translations and len(known) < len(chunks):
        twin = max(translations, key=lambda other: _closeness(other, edition, chunks))
        taken = set(known.values())
        theirs = dict(twin.chunks.values_list("label", "provision"))
        found = {ours: theirs[label] for ours, label in match(chunks, _parsed(twin)).items()}
        known = {label: each for label, each in found.items() if each not in taken} | known
    return known


def _closeness(other: Edition, edition: Edition, chunks: Sequence[ParsedChunk]) -> tuple[int, ...]:
    """How likely two texts in different languages are to be of one date. Figures survive it."""
    theirs = dict(other.chunks.values_list("label", "content"))
    ours = {chunk.label: chunk.content for chunk in chunks}
    same_figures = sum(
        sorted(re.findall(r"\d", ours[label])) == sorted(re.findall(r"\d", theirs[label]))
        for label in ours.keys() & theirs.keys()
    )
    same_date = bool(edition.date) and edition.date == other.date
    return -len(ours.keys() ^ theirs.keys()), same_figures, same_date


def _parsed(edition: Edition) -> list[ParsedChunk]:
    return [chunk.parsed() for chunk in edition.chunks.all()]
