"""The words in templates that `makemessages` would not find.

Run `python -m tests.support.unmarked [PATH…]`. Words that are the same in every language go in
`<code>`, in `<kbd>`, or in an element with `translate="no"`.
"""

import re
import sys
from html.parser import HTMLParser
from pathlib import Path

from django.template.base import Lexer, TokenType

TEMPLATES = Path(__file__).parents[2] / "templates"
NAMES = {"Quizsite", "UTC", "CSV", "JSON", "QTI", "XML", "GIFT", "PDF", "HTML", "SHA", "CELEX"}
_LITERAL_ELEMENTS = {"script", "style", "code", "kbd", "samp"}
_SPOKEN_ATTRIBUTES = re.compile(r"title|alt|placeholder|label|aria-(label|\w*description|\w*text)")
_SKIPPED_BLOCKS = {"blocktranslate", "blocktrans", "comment"}
_TAGS_THAT_PRINT = {"include", "with", "firstof", "cycle", "blocktranslate", "blocktrans"}
_STRING = re.compile(r"""(_\(|context |\|\w+:)?("[^"]*"|'[^']*')""")
_FILTERS_THAT_PRINT = {"|default:", "|default_if_none:", "|yesno:", "|join:"}
# Stands for a tag or a variable, so that an attribute keeps its shape.
_GAP = "\N{OBJECT REPLACEMENT CHARACTER}"


def has_words(text):
    return bool(set(re.findall(r"[^\W\d_]{2,}", text)) - NAMES)


def reads_as_prose(text):
    """Tells "Save" and "no reason" from "qs-button qs-quiet" and "review:inbox"."""
    return has_words(text) and bool(re.search(r"^\W*[A-Z][a-z]|(^| )[a-z]+ [a-z]+\b(?!-)", text))


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []
        self._literal = []

    def handle_starttag(self, tag, attrs):
        given = {name.strip(_GAP): value or "" for name, value in attrs}
        is_button = tag == "input" and given.get("type") in ("submit", "button")
        is_literal = given.get("translate") == "no"
        for name, value in given.items():
            if _SPOKEN_ATTRIBUTES.fullmatch(name) or (is_button and name == "value"):
                if has_words(value) and not is_literal:
                    self._note(f'{name}="{value}"')
            elif name.startswith(("data-", "hx-confirm")) and reads_as_prose(value):
                self._note(f'{name}="{value}"')
        opens = is_literal or tag in _LITERAL_ELEMENTS or self._literal[-1:] == [tag]
        if opens and tag not in ("input", "img"):
            self._literal.append(tag)

    def handle_endtag(self, tag):
        if self._literal[-1:] == [tag]:
            self._literal.pop()

    def handle_data(self, data):
        if not self._literal and has_words(data):
            self._note(data, data[: len(data) - len(data.lstrip(f" \n{_GAP}"))].count("\n"))

    def _note(self, text, lines_down=0):
        words = " ".join(text.replace(_GAP, "…").split()).strip("… ")
        self.found.append((self.getpos()[0] + lines_down, words))


def _in_arguments(token):
    prints = token.token_type is TokenType.VAR or token.contents.split()[0] in _TAGS_THAT_PRINT
    if "|pluralize" in token.contents:
        yield "pluralize"
    for before, string in _STRING.findall(token.contents) if prints else ():
        # `yesno` mostly chooses a class or the value of an attribute.
        if before in _FILTERS_THAT_PRINT - {"|yesno:"}:
            if has_words(string):
                yield string
        elif before in ("", "|yesno:", "|add:") and reads_as_prose(string):
            yield string


def unmarked(source):
    """The line and the words of each piece of text that is outside the translation tags."""
    html, found, awaited = [], [], None
    for token in Lexer(source).tokenize():
        name = token.contents.split(" ")[0] if token.token_type is TokenType.BLOCK else None
        if awaited:
            awaited = None if name == awaited else awaited
            html.append("\n" * token.contents.count("\n"))
        elif token.token_type is TokenType.TEXT:
            html.append(token.contents)
        elif token.token_type is not TokenType.COMMENT:
            found += [(token.lineno, words) for words in _in_arguments(token)]
            awaited = f"end{name}" if name in _SKIPPED_BLOCKS else None
            if token.contents == "block bodyclass":
                awaited = "endblock"
            html.append(_GAP)
    page = _Page()
    page.feed("".join(html))
    page.close()
    return sorted(found + page.found)


def report(paths=(TEMPLATES,)):
    for path in paths:
        for file in sorted(path.rglob("*.html")) if path.is_dir() else [path]:
            for line, words in unmarked(file.read_text(encoding="utf-8")):
                yield f"{file}:{line}: {words}"


if __name__ == "__main__":
    lines = list(report([Path(name) for name in sys.argv[1:]] or [TEMPLATES]))
    print(*lines, sep="\n")
    sys.exit(bool(lines))
