"""Finds what kind of XML a text is before parsing it, and makes its tree easy to search."""

import re

import lxml.etree
from lxml.etree import _Element as Element

_ROOT = re.compile(
    r"""(?>(?> [\s\ufeff]+ | <\?.*?\?> | <!--.*?--> | <!DOCTYPE (?>[^\[>]+|\[.*?\](?=\s*>))* > )*)
        < (?:[\w.-]+:)? ([^\W\d][\w.-]*) [\s/>]""",
    re.VERBOSE | re.DOTALL,
)


def root_name(text: str) -> str:
    """Without its prefix. Empty if the text does not start as XML does."""
    match = _ROOT.match(text)
    return match[1] if match else ""


def without_namespaces(root: Element) -> Element:
    """Each version and country of a format has its own namespace for the same elements."""
    for element in root.iter(lxml.etree.Element):
        if (tag := str(element.tag)).startswith("{"):
            element.tag = tag.rpartition("}")[2]
    return root


def first(element: Element, *paths: str) -> str:
    """The text at the first of these XPaths that has any."""
    texts = (" ".join(element.xpath(f"string({path})").split()) for path in paths)
    return next(filter(None, texts), "")
