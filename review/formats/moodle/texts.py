"""Reads one question's texts, in any of Moodle's text formats, as plain text."""

import re
from dataclasses import dataclass, field
from functools import cache

import lxml.html
from lxml.html.defs import empty_tags
from lxml.html.defs import tags as html_tags
from markdown_it import MarkdownIt

from review.formats.markup import Element, PlainText, xml_safe
from review.formats.moodle.showing import RUBRIC_CLASS, UNIT_CLASS

HTML, AUTO, PLAIN, MARKDOWN = "html", "moodle_auto_format", "plain_text", "markdown"

_OPENING = re.compile(r"<(?!!--)(?:/?([a-zA-Z][a-zA-Z0-9]*+)(?=[\s/>][^<>]*+>|>))?")
_LINE_END_BY_TAG = re.compile(r"(?<=>)\n|\n(?=<)")
_LANGUAGE_BLOCK = re.compile(r"\{mlang ([\w, -]{1,40})\}((?>(?:[^{]|\{(?!mlang))*))\{mlang\}")
_FORMULA = re.compile(r"\$\$|\\[(\[]")
_MEDIA = ("img", "svg", "audio", "video", "object", "embed", "iframe")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?:[\s/][^<>]*+)?>")
_NEED_NO_END = {*empty_tags, "p", "li", "dt", "dd", "tr", "td", "th", "source", "track", "wbr"}
# Stands for a text that is only a picture or a file.
NO_WORDS = "[…]"


@dataclass
class Texts(PlainText):
    # What our own export added to the texts.
    unit: str = ""
    rubric: list[dict[str, str]] = field(default_factory=list)
    lost_media: bool = False
    # Of a question that comes in several, the language that is kept.
    _language: str = ""

    def read(self, text: str, format: str) -> str:
        text = xml_safe(text).strip()
        if format == PLAIN or not text:
            return text
        text = _LANGUAGE_BLOCK.sub(lambda m: m[2] if self._is_kept(m[1]) else "", text)
        if _FORMULA.search(text):
            self.warn("A formula is now shown as its TeX source.")
        markup = _as_html(text, format)
        if format != HTML and (tag := _unclosed_tag(markup)):
            self.warn(f"“{tag[:40]}” was read as HTML, as in Moodle, and is not in the text.")
        root = lxml.html.document_fromstring(f"<body><div>{markup}</div></body>")
        has_media = next(root.iter(*_MEDIA), None) is not None
        self.lost_media |= has_media
        return self.of_element(root, self._stand_in) or (NO_WORDS if has_media else "")

    def _stand_in(self, element: Element) -> str | None:
        classes = (element.get("class") or "").split()
        if UNIT_CLASS in classes:
            self.unit = self.of_element(element).removeprefix("[").removesuffix("]")
            return ""
        if RUBRIC_CLASS in classes:
            rows = ([self.of_element(cell) for cell in row] for row in element.iter("tr"))
            self.rubric += [{"criterion": r[0], "points": r[1]} for r in rows if len(r) == 2]
            return ""
        if "multilang" in classes and not self._is_kept(element.get("lang") or ""):
            return ""
        return None

    def _is_kept(self, language: str) -> bool:
        self._language = self._language or language
        if language != self._language:
            self.warn("It came in several languages, and only the first was kept.")
        return language == self._language


def _as_html(text: str, format: str) -> str:
    if format == MARKDOWN:
        return str(_markdown().render(text))
    if format == AUTO:
        # Typed by hand, so `List<String>` is text, and so is a tag that stands alone.
        is_lone_tag = re.fullmatch("<(?!img )[^<>]*>", text)
        text = _OPENING.sub(lambda m: _tag_or_text(m, bool(is_lone_tag)), text)
        return _LINE_END_BY_TAG.sub(" ", text).replace("\n", "<br>")
    return text


def _unclosed_tag(markup: str) -> str:
    """In text that was typed by hand, such a tag was likely meant to be seen: `a<b>c`."""
    tags = list(_TAG.finditer(markup))
    ended = _NEED_NO_END | {tag[2].lower() for tag in tags if tag[1]}
    return next((tag[0] for tag in tags if tag[2].lower() not in ended), "")


def _tag_or_text(opening: re.Match[str], is_text: bool) -> str:
    is_tag = not is_text and (opening[1] or "").lower() in html_tags
    return opening[0] if is_tag else f"&lt;{opening[0][1:]}"


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table")
