"""A regulation's current texts in two languages: what is aligned, and a provision side by side."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext, gettext_lazy

from regulations import alignment
from regulations.alignment_report import Entry, State, entries_of
from regulations.chunks import SectionType
from regulations.models import Chunk, Edition, Regulation
from regulations.parallel.lines import Difference, Link
from review import permissions
from review.pages.common import show, staff_page

PROVISIONS_A_PAGE = 200
_PLACES_NAMED = 4
_DEEPEST_INDENT = 4
_DIFFERENCES = {
    Difference.MISSING: gettext_lazy("Not in both texts"),
    Difference.FIGURES: gettext_lazy("Other figures"),
    Difference.LENGTH: gettext_lazy("One text says much more"),
    Difference.AMENDED: gettext_lazy("Amended in one text only"),
}


@staff_page(permissions.REVIEW)
def alignment_page(request: HttpRequest, slug: str) -> HttpResponse:
    regulation = get_object_or_404(Regulation, slug=slug)
    texts = list(regulation.editions.filter(is_current=True))
    first = regulation.editions.values_list("language", flat=True).first()
    texts.sort(key=lambda text: (text.language != first, text.language))
    context: dict[str, Any] = {"regulation": regulation, "texts": texts}
    title = gettext("Languages")
    if len(texts) < 2:
        return show(request, "review/alignment/overview.html", title, context)
    ours = _chosen(texts, request.GET.get("from"))
    theirs = _chosen([text for text in texts if text != ours], request.GET.get("to"))
    entries = entries_of(alignment.between(ours, theirs))
    context |= {"ours": ours, "theirs": theirs}
    if "provision" not in request.GET:
        context |= _overview(request, entries)
        return show(request, "review/alignment/overview.html", title, context)
    context |= _side_by_side(entries, request.GET["provision"])
    return show(request, "review/alignment/provision.html", context["entry"].chunk.label, context)


def _chosen(texts: list[Edition], language: str | None) -> Edition:
    return next((text for text in texts if text.language == language), texts[0])


def _overview(request: HttpRequest, entries: list[Entry]) -> dict[str, Any]:
    # A consolidated text leaves its recitals out, which is no gap in the law.
    law = [entry for entry in entries if entry.chunk.section_type != SectionType.RECITAL]
    troubled = [entry for entry in law if entry.state is not State.ALIGNED]
    only_troubled = bool(troubled) and request.GET.get("show") != "all"
    recitals = [entry for entry in entries if entry.chunk.section_type == SectionType.RECITAL]
    listed = troubled if only_troubled else [*law, *recitals]
    page = Paginator(listed, PROVISIONS_A_PAGE).get_page(request.GET.get("page"))
    return {
        "provisions": len(law),
        "aligned": len(law) - len(troubled),
        "differing": sum(entry.state is State.DIFFERS for entry in law),
        "alone": sum(entry.pair is None for entry in law),
        "pinpoints": sum(len(entry.pinpoints) for entry in law),
        "aligned_pinpoints": sum(len(entry.aligned_pinpoints) for entry in law),
        "has_trouble": bool(troubled),
        "only_troubled": only_troubled,
        "page": page,
        "rows": [(entry, _places(entry)) for entry in page],
    }


def _places(entry: Entry) -> str:
    pair = entry.pair
    places = list(dict.fromkeys(map(pair.pinpoint_of, pair.differences))) if pair else []
    return ", ".join(places[:_PLACES_NAMED] + ["…"] * (len(places) > _PLACES_NAMED))


def _side_by_side(entries: list[Entry], provision: str) -> dict[str, Any]:
    ids = [str(entry.chunk.provision_id) for entry in entries]
    if provision not in ids:
        raise Http404
    place = ids.index(provision)
    entry = entries[place]
    if entry.pair:
        links = entry.pair.links
    else:
        whole = tuple(range(len(entry.chunk.units)))
        links = [Link(whole, ()) if entry.ours else Link((), whole)]
    rows = [
        {
            "ours": _lines(entry.ours, link.ours),
            "theirs": _lines(entry.theirs, link.theirs),
            "difference": link.difference and _DIFFERENCES[link.difference],
            "cites_otherwise": entry.pair and entry.pair.cites_otherwise(link),
        }
        for link in links
    ]
    return {
        "entry": entry,
        "rows": rows,
        "previous": ids[place - 1] if place else None,
        "next": next(iter(ids[place + 1 :]), None),
    }


def _lines(chunk: Chunk | None, lines: tuple[int, ...]) -> list[tuple[str, int]]:
    if chunk is None:
        return []
    units = (chunk.units[line] for line in lines)
    return [(chunk.content[u["start"] : u["end"]], min(u["depth"], _DEEPEST_INDENT)) for u in units]
