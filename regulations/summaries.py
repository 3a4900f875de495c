"""Short descriptions of what is stored."""

from collections import Counter
from typing import Any

from django.db.models import Count
from django.utils.formats import number_format
from django.utils.translation import ngettext_lazy

from regulations import citations
from regulations.models import Edition
from regulations.plurals import counted

_PLURALS = {"recital": "recitals", "article": "articles", "section": "sections", "annex": "annexes"}
_COUNTED = {
    "recital": ngettext_lazy("%(number)s recital", "%(number)s recitals", "count"),
    "article": ngettext_lazy("%(number)s article", "%(number)s articles", "count"),
    "section": ngettext_lazy("%(number)s section", "%(number)s sections", "count"),
    "§ section": ngettext_lazy("%(number)s § section", "%(number)s § sections", "count"),
    "regulation": ngettext_lazy("%(number)s regulation", "%(number)s regulations", "count"),
    "rule": ngettext_lazy("%(number)s rule", "%(number)s rules", "count"),
    "annex": ngettext_lazy("%(number)s annex", "%(number)s annexes", "count"),
    "schedule": ngettext_lazy("%(number)s schedule", "%(number)s schedules", "count"),
    "appendix": ngettext_lazy("%(number)s appendix", "%(number)s appendices", "count"),
    "supplement": ngettext_lazy("%(number)s supplement", "%(number)s supplements", "count"),
}


def counts(edition: Edition) -> dict[str, int]:
    found = dict(edition.chunks.order_by().values_list("section_type").annotate(Count("pk")))
    return {plural: found.get(kind, 0) for kind, plural in _PLURALS.items()}


def contents(edition: Edition) -> str:
    """In the law's own nouns: "180 recitals, 113 articles, 1 annex", or "62 § sections"."""
    rows = edition.chunks.filter(section_type__in=_PLURALS).values_list("section_type", "label")
    nouns = Counter(_noun(kind, label) for kind, label in rows)
    return ", ".join(_counted(count, noun) for noun, count in nouns.items())


def _counted(count: int, noun: str) -> str:
    if noun not in _COUNTED:
        return counted(count, noun)
    return _COUNTED[noun] % {"count": count, "number": number_format(count, force_grouping=True)}


def _noun(kind: str, label: str) -> str:
    if kind not in ("article", "annex"):
        return kind
    if label.startswith("§"):
        return "§ section"
    first = label.partition(" ")[0]
    return first.lower() if first.isalpha() else kind


def edition_json(edition: Edition) -> dict[str, Any]:
    summary = {name: edition.summary.get(name) for name in ("text", "model")}
    return {
        "id": str(edition.uid),
        "language": edition.language,
        "title": edition.title,
        "identifier": citations.identifier_of(edition),
        "date": edition.date and edition.date.isoformat(),
        "citation": citations.citation(edition),
        "summary": summary if summary["text"] else None,
        "is_current": edition.is_current,
        "current_from": edition.current_from and edition.current_from.isoformat(),
        "doubt": edition.doubt,
        "file_name": edition.file_name,
        "source_url": edition.source_url or None,
        "sha256": edition.sha256,
        "counts": counts(edition),
        "contents": contents(edition),
        "warnings": edition.warnings,
    }
