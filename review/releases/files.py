"""The files that a release's checksum covers. Their bytes must never change, or it would fail."""

import hashlib
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from review.models.releases import Release
from review.releases.reading import in_batches

MANIFEST = "release.json"
QUESTIONS, CONTENTS, HISTORY = "questions.json", "contents.json", "history.json"
_TIME_FIELD = re.compile(r"date|(\w+_)?at")


def framed(lines: Iterable[str]) -> Iterator[str]:
    yield '{"format_version": 1, "questions": ['
    for place, line in enumerate(lines):
        yield f"{',' if place else ''}\n{line}"
    yield "\n]}\n"


def sha256_of(pieces: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece.encode())
    return digest.hexdigest()


def dumps(data: object, indent: int | None = None) -> str:
    return json.dumps(data, ensure_ascii=False, indent=indent, default=lambda day: day.isoformat())


def contents_line(uid: object, revision: int, language: str, objective: int) -> str:
    entry = {"id": str(uid), "revision": revision, "language": language, "objective": objective}
    return dumps(entry)


def packed(record: dict[str, Any]) -> bytes:
    return zlib.compress(dumps(record).encode())


def history_line(history: bytes | memoryview) -> str:
    return zlib.decompress(history).decode()


def with_times(text: str) -> dict[str, Any]:
    """A record or a manifest, with its times as objects again."""
    data: dict[str, Any] = json.loads(text, object_hook=_with_times)
    return data


def _with_times(data: dict[str, Any]) -> dict[str, Any]:
    for name, value in data.items():
        if name.endswith(("at", "date")) and isinstance(value, str) and _TIME_FIELD.fullmatch(name):
            with suppress(ValueError):
                data[name] = (date if name == "date" else datetime).fromisoformat(value)
    return data


def pieces_of(release: Release, name: str) -> Iterator[str]:
    if name == MANIFEST:
        return iter([release.manifest_text])
    rows = release.questions.order_by("question")
    if name == QUESTIONS:
        return framed(text for (text,) in in_batches(rows, "json_text"))
    if name == HISTORY:
        return framed(history_line(history) for (history,) in in_batches(rows, "packed_history"))
    entries = rows.values_list("question__uid", "revision__number", "language", "objective")
    return framed(contents_line(*entry) for entry in entries)


def damaged(release: Release) -> list[str]:
    """The names of the files that are no longer what was signed."""
    if sha256_of([release.manifest_text]) != release.checksum:
        return [MANIFEST]
    return [
        name
        for name, signed in release.manifest["files"].items()
        if _differs(release, name, signed)
    ]


def _differs(release: Release, name: str, signed: str) -> bool:
    try:
        return sha256_of(pieces_of(release, name)) != signed
    except (zlib.error, UnicodeError, TypeError):
        return True
