"""Reading one provision, and searching an edition's text."""

from itertools import takewhile
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext

from generation.drafts import Span
from regulations.chunks import ParsedChunk, Unit
from regulations.models import Chunk, Edition
from regulations.word_search import Hit, Query, footnotes_of
from review import permissions
from review.pages.common import show, staff_page
from review.pages.editions import page_of
from review.pages.law_text import Line, Pieces, lines_of, marked, table_of

HITS_PER_PAGE = 50


@staff_page(permissions.REVIEW)
def provision_page(request: HttpRequest, uid: UUID, position: int) -> HttpResponse:
    chunk = get_object_or_404(Chunk, edition__uid=uid, position=position)
    parsed, query = chunk.parsed(), Query(request.GET.get("q", ""))
    spans = [span for hit in query.hits([parsed]) for span in _spans_of(query, hit)]
    context: dict[str, Any] = {
        "chunk": chunk,
        "edition": chunk.edition,
        "lines": lines_of(parsed, spans),
        "footnotes": [_marked(query, footnote) for footnote in footnotes_of(parsed)],
    }
    if "part" in request.GET:
        return render(request, "review/parts/provision_text.html", context)
    neighbours = chunk.edition.chunks.only("position", "label", "edition")
    context |= {
        "query": query.text,
        "back": page_of(chunk.edition),
        "previous": neighbours.filter(position=position - 1).first(),
        "next": neighbours.filter(position=position + 1).first(),
    }
    return show(request, "review/provision.html", chunk.title, context)


@staff_page(permissions.REVIEW)
def search_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    edition = get_object_or_404(Edition, uid=uid)
    query = Query(request.GET.get("q", ""))
    chunks = list(edition.chunks.all())
    positions = {chunk.label: chunk.position for chunk in chunks}
    hits = query.hits([chunk.parsed() for chunk in chunks])
    page = Paginator(hits, HITS_PER_PAGE).get_page(request.GET.get("page"))
    results: dict[str, dict[str, Any]] = {}
    for hit in page:
        label = hit.chunk.label
        heading = {"title": _marked(query, hit.chunk.title), "position": positions[label]}
        result = results.setdefault(label, {**heading, "label": label, "hits": []})
        if hit.unit or hit.footnote:
            pinpoint = hit.unit.pinpoint if hit.unit else gettext("Footnote")
            result["hits"].append({"pinpoint": pinpoint, "lines": _lines(query, hit)})
    context = {
        "edition": edition,
        "back": page_of(edition),
        "query": query.text,
        "page": page,
        "provisions": len({hit.chunk.label for hit in hits}),
        "results": results.values(),
    }
    title = gettext("Search %(title)s") % {"title": edition.title}
    return show(request, "review/search.html", title, context)


def _lines(query: Query, hit: Hit) -> list[Line]:
    if hit.unit is None:
        return [Line(0, _marked(query, hit.footnote))]
    content, unit = hit.chunk.content, hit.unit
    spans = _spans_of(query, hit)
    if not unit.is_row:
        return [Line(0, marked(content, unit.start, unit.end, spans))]
    # A row means little without its table's header.
    return table_of(content, list(dict.fromkeys([_first_row(hit.chunk, unit), unit])), spans)


def _first_row(chunk: ParsedChunk, row: Unit) -> Unit:
    backwards = chunk.units[chunk.units.index(row) :: -1]
    return list(takewhile(lambda unit: unit.is_row, backwards))[-1]


def _spans_of(query: Query, hit: Hit) -> list[Span]:
    if hit.unit is None:
        return []
    offset = hit.unit.start
    places = query.places_in(hit.chunk.content[offset : hit.unit.end])
    return [Span(start + offset, end + offset) for start, end in places]


def _marked(query: Query, text: str) -> Pieces:
    return marked(text, 0, len(text), [Span(*place) for place in query.places_in(text)])
