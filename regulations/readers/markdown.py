"""Markdown, read through the HTML that it stands for."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from regulations.readers import html_tree
from regulations.readers.blocks import Reading
from regulations.readers.html_lines import lines
from regulations.readers.wrapping import starts_anew

if TYPE_CHECKING:
    from markdown_it.token import Token

_SIGNS = re.compile(
    r"^ {0,3}#{1,6}[ \t]+\S|^\*\*\S[^\n]{0,200}\*\*|\S *\n={3,}\s*$|^\|? ?:?-{3,}:? ?\|", re.M
)
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*\n(?:[\w-]+:.*\n|[ -].*\n|\n){0,60}?---\n")
_TITLE = re.compile(r"^title: *['\"]?(.+?)['\"]?$", re.MULTILINE | re.IGNORECASE)
_NOTE = re.compile(r"\[\^([\w-]{1,30})\]:?")
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))([^\s#|].{1,200})\n(([-=*~^])\3{3,}) *$", re.MULTILINE)
# Converters write links to a paragraph with spaces in them, which Markdown does not allow.
_INNER_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(#[^()\n ]{0,100} [^()\n]{0,100}\)")


def recognises(text: str) -> bool:
    return bool(_SIGNS.search(_with_newlines(text)))


def read(text: str) -> Reading:
    # Every text is shown to `recognises`, but few are Markdown.
    from markdown_it import MarkdownIt

    text = _with_newlines(text)
    front = _FRONT_MATTER.match(text)
    title = front and _TITLE.search(front[0])
    text = _NOTE.sub(_note_link, text[front.end() if front else 0 :])
    text = _with_underlined_headings(_INNER_LINK.sub(r"\1", text))
    # In a law, an indented line is a point and not program code.
    parser = MarkdownIt("commonmark", {"maxNesting": 60}).enable("table").disable("code")
    tokens = parser.parse(text)
    _keep_written_numbers(tokens)
    for token in tokens:
        _break_between_points(token.children or [])
    page = html_tree.parse(f"<div>{parser.renderer.render(tokens, parser.options, {})}</div>")
    return Reading([line.block for line in lines(page)], fallback_title=title[1] if title else "")


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _with_underlined_headings(text: str) -> str:
    """Markdown takes an underlined "1. Scope" for a list, and a line of tildes for code."""
    levels: dict[str, int] = {}

    def heading(match: re.Match[str]) -> str:
        if match[3] not in "=-" and abs(len(match[1]) - len(match[2])) > 2:
            return match[0]
        return f"{'#' * levels.setdefault(match[3], len(levels) + 1)} {match[1]}"

    return _UNDERLINED.sub(heading, text)


def _note_link(note: re.Match[str]) -> str:
    link = '<a href="#fn">*</a>'
    return (
        f"\n\n{link}" if note[0].endswith(":") and note.string[note.start() - 1] == "\n" else link
    )


def _keep_written_numbers(tokens: list["Token"]) -> None:
    """Markdown renumbers a list, but a law's gaps are meant. Only "1. 1. 1." is counted up."""
    last: dict[int, str] = {}
    for token in tokens:
        if token.type == "ordered_list_open":
            last.pop(token.level + 1, None)
        elif token.type == "list_item_open" and token.info:
            if last.get(token.level) != token.info:
                token.attrSet("value", token.info)
            last[token.level] = token.info


def _break_between_points(inline: list["Token"]) -> None:
    breaks = [i for i, token in enumerate(inline) if token.type == "softbreak"]
    texts = [
        " ".join("".join(t.content for t in inline[a + 1 : b] if t.type == "text").split())
        for a, b in pairwise([-1, *breaks, len(inline)])
    ]
    for place, (before, after) in zip(breaks, pairwise(texts), strict=True):
        is_bold = any(token.type == "strong_close" for token in inline[max(place - 2, 0) : place])
        is_bold_heading = is_bold and place == breaks[0] and not inline[0].content
        if not (before and after) or starts_anew(before, after) or is_bold_heading:
            inline[place].type = "hardbreak"
