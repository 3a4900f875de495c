"""Choosing the provision of an imported question that quotes nothing."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext

from generation.drafts import Span
from generation.models import Evidence, Revision
from regulations.models import Chunk, Edition
from regulations.refusals import Refused
from review.edits import is_imported
from review.imports.citations import Citations, Cited


def context(revision: Revision, chunk: Chunk | None) -> dict[str, Any]:
    if revision.quotes_in() or not is_imported(revision.question):
        return {}
    parts = cited_parts(revision)
    cited = chunk and ([chunk.parsed().pinpoint(p.start, p.end) for p in parts] or [chunk.label])
    return {"linkable": list(_current_texts()), "cited": cited}


def cited_parts(revision: Revision) -> list[Span]:
    """The paragraphs that it cites, unless that is the whole provision."""
    rows = (row for row in revision.grounds_in() if row.role == Evidence.Role.CITED)
    return [Span(r.start, r.end) for r in rows if r.end - r.start < len(r.chunk.content)]


def place_named(edition_id: str, citation: str) -> tuple[Chunk, Cited]:
    """The provision, and the part of it that was named."""
    edition = next((each for each in _current_texts() if str(each.uid) == edition_id), None)
    if edition is None:
        raise Refused(gettext("Choose a regulation from the list."))
    if not (citation := " ".join(citation.replace("\0", "").split())[:200]):
        raise Refused(gettext("Name the provision, as in “Article 33”."))
    chunks = {chunk.label: chunk for chunk in edition.chunks.all()}
    found = Citations([chunk.parsed() for chunk in chunks.values()]).resolve(citation)
    if not found or found[0].missing:
        raise Refused(gettext("That regulation has no “%(citation)s”.") % {"citation": citation})
    return chunks[found[0].chunk.label], found[0]


def _current_texts() -> QuerySet[Edition]:
    current = Edition.objects.filter(is_current=True).select_related("regulation")
    return current.defer("summary", "warnings").order_by("regulation__title", "language")
