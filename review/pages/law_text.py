"""A provision's text as lines for a page, with its evidence marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from generation.drafts import Span
from regulations.chunks import ParsedChunk, Unit

MAX_INDENT = 4
# A first cell such as "1.", "4.2" or "(a)" opens a row of data.
_NUMBER = re.compile(r"\(?(?:\d[\d.,]*|[a-z](?=\)))\)?\.?")


class Term(NamedTuple):
    """The place of a defined term, and the number of its explanation on the page."""

    start: int
    end: int
    number: int


class Piece(NamedTuple):
    text: str
    is_marked: bool
    # If it holds terms: the text again in parts, each with its term's number or with 0.
    parts: Sequence[tuple[str, int]] = ()


Pieces = list[Piece]


@dataclass(frozen=True)
class Line:
    indent: int
    pieces: Pieces
    # The rest is for a row of a table.
    cells: list[Pieces] = field(default_factory=list)
    is_header: bool = False
    opens_table: bool = False
    closes_table: bool = False
    # How many columns the last cell fills, in a row that is shorter than others.
    last_span: int = 1


def lines_of(
    chunk: ParsedChunk, evidence: Sequence[Span] = (), terms: Sequence[Term] = ()
) -> list[Line]:
    lines = []
    for is_table, units in groupby(chunk.units, lambda unit: unit.is_row):
        if is_table:
            lines += table_of(chunk.content, list(units), evidence, terms)
        else:
            lines += [
                Line(_indent(unit), marked(chunk.content, unit.start, unit.end, evidence, terms))
                for unit in units
            ]
    return lines


def table_of(
    content: str, rows: Sequence[Unit], evidence: Sequence[Span], terms: Sequence[Term] = ()
) -> list[Line]:
    bounds = [_cell_bounds(content, row) for row in rows]
    width = max(map(len, bounds))
    has_header = len(rows) > 1 and not _NUMBER.fullmatch(content[slice(*bounds[0][0])])
    return [
        Line(
            _indent(row),
            marked(content, row.start, row.end, evidence),
            cells=[marked(content, start, end, evidence, terms) for start, end in cells],
            is_header=has_header and place == 0,
            opens_table=place == 0,
            closes_table=place == len(rows) - 1,
            last_span=width - len(cells) + 1,
        )
        for place, (row, cells) in enumerate(zip(rows, bounds, strict=True))
    ]


def marked(
    text: str, start: int, end: int, spans: Sequence[Span], terms: Sequence[Term] = ()
) -> Pieces:
    near = [span for span in spans if span.start < end and start < span.end]
    return [
        Piece(
            text[left:right],
            any(span.start <= left < span.end for span in near),
            _parts(text, left, right, terms),
        )
        for left, right in _cut(start, end, near)
    ]


def _parts(text: str, start: int, end: int, terms: Sequence[Term]) -> list[tuple[str, int]]:
    near = [term for term in terms if term.start < end and start < term.end]
    return [
        (text[left:right], next((t.number for t in near if t.start <= left < t.end), 0))
        for left, right in (_cut(start, end, near) if near else ())
    ]


def _cut(start: int, end: int, at: Sequence[Span | Term]) -> Iterator[tuple[int, int]]:
    edges = {edge for span in at for edge in (span.start, span.end) if start < edge < end}
    return pairwise(sorted({start, end, *edges}))


def _cell_bounds(content: str, row: Unit) -> list[tuple[int, int]]:
    bounds, start = [], row.start
    for cell in content[row.start : row.end].split("|"):
        first = start + len(cell) - len(cell.lstrip())
        bounds.append((first, first + len(cell.strip())))
        start += len(cell) + 1
    return bounds


def _indent(unit: Unit) -> int:
    return min(max(unit.depth, 0), MAX_INDENT)
