"""The terms that a law defines, and where it uses them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from regulations import passages
from regulations.chunks import ParsedChunk

_DEFINED_TERM = re.compile(
    r"(?:\S{1,6} )?[‘’'\"“”„«»] ?([^‘’'\"“”„«»]{2,80}?(?:['’]\w[^’'\"“”»]*?)?) ?[’'\"”“»«‘]"
)
# US drafting sets a term in italics, with no quotation marks: "Covered entity means".
_UNQUOTED_TERM = re.compile(
    r"(?:\(\w{1,4}\) )?([A-Z][\w/-]*(?: [\w/-]+){0,5}?)(?: \([^()]{1,60}\))?"
    r"(?= means\b| stands for\b|\. [A-Z]|:$)"
)
# Swedish and Dutch drafting: "1. operatör: en person ...".
_TERM_AND_COLON = re.compile(r"\S{1,6} ([^\W\d][\w -]{2,60}): \S")
_DEFINITIONS_HEADING = re.compile(
    r"d[eé]f[ií]n[ií]|begriffsbestimmung|interpretation|begrip|ορισμο|fogalom|määritelm|mõiste"
    r"|apibrėž|определени|opredelit|vymedzenie|vymezení|sainmhíni",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Definition:
    term: str
    text: str
    pinpoint: str
    # Of the provision that gives it, with the definition's place in it.
    label: str
    start: int
    end: int
    divisions: tuple[str, ...]


class Use(NamedTuple):
    start: int
    end: int
    # Several, where parts of the law define one term differently. The nearest comes first.
    definitions: tuple[Definition, ...]


class Glossary:
    def __init__(self, chunks: Iterable[ParsedChunk]) -> None:
        by_term: dict[str, list[Definition]] = {}
        for chunk in filter(passages.is_substantive, chunks):
            for line, term in terms_in(chunk).items():
                start, end = with_points(chunk, line)
                text, place = chunk.content[start:end], chunk.pinpoint(start, end)
                divisions = chunk.hierarchy_path[:-1]
                found = Definition(term, text, place, chunk.label, start, end, divisions)
                by_term.setdefault(term.casefold(), []).append(found)
        self._entries = [(in_any_form(found[0].term), found) for found in by_term.values()]

    def uses_in(self, chunk: ParsedChunk) -> list[Use]:
        """In order. The longest term wins, so "downstream provider" is not read as "provider"."""

        def distance(definition: Definition) -> tuple[bool, int]:
            shared = set(definition.divisions) & set(chunk.hierarchy_path)
            return definition.label != chunk.label, -len(shared)

        found = []
        for pattern, entries in self._entries:
            nearest = tuple(sorted(entries, key=distance))
            found += [Use(*match.span(), nearest) for match in pattern.finditer(chunk.content)]
        # "High-risk" is a word of its own, and not a use of "risk".
        found = [use for use in found if not chunk.content.endswith("-", 0, use.start)]
        uses, reached = [], 0
        for use in sorted(found, key=lambda use: (use.start, -len(use.definitions[0].term))):
            if use.start >= reached:
                reached, own = use.end, use.definitions[0]
                if not (own.label == chunk.label and own.start <= use.start < own.end):
                    uses.append(use)
        return uses


def terms_in(chunk: ParsedChunk) -> dict[int, str]:
    """By the line that defines each."""
    defines, terms = _DEFINITIONS_HEADING.search(chunk.heading), {}
    for line, unit in enumerate(chunk.units):
        text = chunk.content[unit.start : unit.end]
        term = _DEFINED_TERM.match(text)
        if defines and not term:
            term = _UNQUOTED_TERM.match(text) or _TERM_AND_COLON.match(text)
        if term and (defines or text[term.end() :].startswith((" means", " shall mean"))):
            terms[line] = term[1]
    return terms


def in_any_form(term: str) -> re.Pattern[str]:
    """With any ending, so that plurals and inflected forms count."""
    words = re.split(r"[\s-]+", term)
    # Greek and Hungarian change a word's own ending, and Finnish defines it as "-lla".
    if not term.isascii() or term.endswith("lla"):
        stems = (re.sub(r"(?<=\w{4})(?:\wll[aä]|\w\w)$", "", word) for word in words)
        return re.compile(r"\b" + r"\w{0,7}[\s-]+".join(map(re.escape, stems)), re.IGNORECASE)
    joined = r"\w{0,3}[\s-]+".join(map(re.escape, words))
    return re.compile(rf"\b{joined}\w{{0,2}}\b", re.IGNORECASE)


def sure_parts(term: str) -> list[str]:
    """What a case-folded text holds if the term is in it. Far quicker to seek than any form."""
    return [word[:4].casefold() for word in re.split(r"[\s-]+", term)]


def uses(pattern: re.Pattern[str], parts: list[str], text: str, folded: str) -> list[str]:
    """As `pattern.findall(text)`, but tried only where the first of its sure parts stands."""
    if not all(part in folded for part in parts):
        return []
    if len(folded) != len(text):
        # Folding has moved the offsets, as it does after "ß".
        return pattern.findall(text)
    found, at = [], 0
    while (at := folded.find(parts[0], at)) >= 0:
        if match := pattern.match(text, at):
            found.append(match[0])
        at = max(at + 1, match.end() if match else 0)
    return found


def with_points(chunk: ParsedChunk, line: int) -> tuple[int, int]:
    """Where that line starts, and where the last of the points under it ends."""
    first = last = chunk.units[line]
    for unit in chunk.units[line + 1 :]:
        if unit.depth <= first.depth:
            break
        last = unit
    return first.start, last.end
