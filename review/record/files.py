"""Writes an extract as HTML, JSON or CSV, a question at a time."""

import json
from collections.abc import Callable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from review.record import document, spreadsheet
from review.record.extract import Extract

FORMAT_VERSION = 1
_BLOCK_SIZE = 256 * 1024


class Format(NamedTuple):
    content_type: str
    write: Callable[[Extract], Iterator[str]]


def encoded(pieces: Iterator[str]) -> Iterator[bytes]:
    """In blocks that are worth sending."""
    block = bytearray()
    for piece in pieces:
        block += piece.encode()
        if len(block) >= _BLOCK_SIZE:
            yield bytes(block)
            block.clear()
    if block:
        yield bytes(block)


def _json(extract: Extract) -> Iterator[str]:
    head = _dumps({"format_version": FORMAT_VERSION, **extract.cover()})
    yield f'{head.removesuffix("}")}, "questions": ['
    for place, record in enumerate(extract.records()):
        yield f"{',' if place else ''}\n{_dumps(record)}"
    yield "\n]}\n"


def _dumps(data: object) -> str:
    return json.dumps(data, ensure_ascii=False, default=_iso)


def _iso(when: date) -> str:
    return f"{when:%Y-%m-%dT%H:%M:%S.%fZ}" if isinstance(when, datetime) else when.isoformat()


FORMATS = {
    "html": Format("text/html; charset=utf-8", document.file),
    "json": Format("application/json", _json),
    "csv": Format("text/csv; charset=utf-8", spreadsheet.lines),
}
