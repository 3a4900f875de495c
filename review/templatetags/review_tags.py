from collections.abc import Mapping
from typing import Any

from django import template
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Page

from generation.questions.blanks import NAMED_GAP
from generation.runs.budget import dollars
from review.stored_names import as_label, in_words, language_in_words
from review.words import flaw_in_words, uncapitalised

register = template.Library()
register.filter("dollars", dollars)
register.filter("as_words", as_label)
register.filter("in_words", in_words)
register.filter("language_in_words", language_in_words)
register.filter("flaw_in_words", flaw_in_words)
register.filter("uncapitalised", lambda words: uncapitalised(str(words)))


@register.filter
def in_a_list(names: list[str]) -> str:
    return ", ".join(map(in_words, names))


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def gaps(stem: str) -> list[tuple[str, bool]]:
    """The stem in pieces, and whether each is the name of a blank."""
    return [(piece, place % 2 == 1) for place, piece in enumerate(NAMED_GAP.split(stem))]


@register.filter
def pairs(mapping: Mapping[str, object]) -> list[tuple[str, object]]:
    """In a template, `.items` would find a blank that happens to be named "items"."""
    return list(mapping.items())


@register.filter
def list_page(changes: ChangeList) -> "Page[Any]":
    page: Page[Any] = changes.paginator.get_page(changes.page_num)
    return page


@register.simple_tag(takes_context=True)
def page_address(context: template.RequestContext, number: int, name: str) -> str:
    query = context["request"].GET.copy()
    query[name or "page"] = number
    return f"?{query.urlencode()}"
