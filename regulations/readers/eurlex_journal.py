"""EUR-Lex HTML in the Official Journal layout."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import islice

from lxml.html import HtmlElement

from regulations.readers import eurlex_act, html_tree
from regulations.readers.blocks import Reading, Role
from regulations.readers.eurlex_lines import Walker
from regulations.readers.html_text import classes, text_of

_CLASS = re.compile(r"""class\s*=\s*["']?[^"'<>]*\b(?:ti-art|oj-normal|oj-doc-ti)\b""", re.I)
# Every point is a table. Its widths and spacing would be a third of the page's tree.
_POINT_LAYOUT = re.compile(
    r'<table width="100%" border="0" cellspacing="0" cellpadding="0">(?>(?:\s*+<col [^<>]*+>)*)\s*+'
)
_ROLES = {
    "note": Role.FOOTNOTE,
    **dict.fromkeys(["doc-ti", "no-doc-c"], Role.TITLE),
    "ti-art": Role.ARTICLE,
    "ti-section-1": Role.DIVISION,
    **dict.fromkeys(["sti-art", "eli-title"], Role.CAPTION),
    **dict.fromkeys(["ti-section-2", "ti-grseq-1"], Role.SUBHEADING),
    **dict.fromkeys(["final", "signatory"], Role.CLOSING),
}
_OPENING_CLASSES = {"doc-ti", "ti-art", "ti-section-1"}
_TEXT_CLASSES = {"normal", "tbl-hdr", "tbl-txt", "ti-tbl", "ti-grseq-1"}
_LONGEST_IMPRINT = 4


def recognises(text: str) -> bool:
    return bool(_CLASS.search(text))


def read(text: str) -> Reading:
    page = html_tree.parse(_POINT_LAYOUT.sub("<table>", text))
    reading = Reading()
    _read_masthead(page, reading)
    is_whole = _drop_surroundings(page)
    reading.cut_off = not is_whole and html_tree.is_cut_off(text)
    eurlex_act.prepare(page)
    walker = Walker(_ROLES)
    walker.walk(page)
    eurlex_act.add_to(reading, walker.lines, quotes_by_class=False)
    return reading


def _read_masthead(page: HtmlElement, reading: Reading) -> None:
    for line in page.iter("p"):
        names = classes(line)
        if names & _OPENING_CLASSES:
            return
        if "hd-lg" in names and re.fullmatch("[A-Za-z]{2}", text_of(line)):
            reading.language = text_of(line).lower()
        elif "hd-date" in names:
            with suppress(ValueError):
                reading.published = datetime.strptime(text_of(line), "%d.%m.%Y").date()


def _drop_surroundings(page: HtmlElement) -> bool:
    """Leaves no site, masthead or imprint. Returns whether the page reaches the act's end.

    The site shows a long act as several documents, each with a masthead and an end.
    """
    start = next((line for line in page.iter("p") if classes(line) & _OPENING_CLASSES), None)
    if start is None:
        return False
    html_tree.drop_between(None, start)
    # A site's frames and margins are no points.
    for frame in start.iterancestors():
        frame.tag = "div"
        frame.attrib.pop("style", None)
    for rule in [rule for rule in page.iter("hr") if classes(rule) & {"doc-end", "separator"}]:
        # It may have gone with what followed an earlier rule.
        if page in rule.iterancestors() and _ends_document(rule):
            html_tree.drop_between(rule, resumed := _next_document(rule))
            if resumed is None:
                return True
    return False


def _next_document(rule: HtmlElement) -> HtmlElement | None:
    """Its first line, which may go on with an annex."""
    has_masthead = False
    for line in html_tree.following(rule, "p"):
        names = classes(line)
        if names & _OPENING_CLASSES or (has_masthead and names & _TEXT_CLASSES):
            return line
        has_masthead |= "hd-date" in names
    return None


def _ends_document(rule: HtmlElement) -> bool:
    """The Journal's own imprint is a few paragraphs between its last two rules."""
    rest = [rule, *islice(rule.itersiblings(), _LONGEST_IMPRINT)]
    is_last = len(rest) <= _LONGEST_IMPRINT and all(each.tag == "p" for each in rest[1:])
    return is_last or any("doc-end" in classes(each) for each in rest)
