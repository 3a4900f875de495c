"""A release's dossier: one zip with its report and its data, written as it is sent."""

import hashlib
import io
import zipfile
from collections.abc import Iterator
from typing import Any

from django.utils import timezone
from django.utils.text import slugify

from generation.models import QuestionDraft
from review.models.releases import Release
from review.record import spreadsheet
from review.record.building import Record
from review.record.extract import NOBODY, Extract
from review.record.files import encoded
from review.releases import describing, files, report, sheets, since
from review.releases.released import Released, each_released

CONTENT_TYPE = "application/zip"
SUMS = "SHA256SUMS"
# A zip's entry must say beforehand if it may pass 2 GB, and some old programs cannot read that.
_MANY_QUESTIONS = 50_000


class Dossier:
    def __init__(self, release: Release, *, with_record: bool) -> None:
        """Without the record, it holds only what a consumer can get from the API."""
        self._release, self._with_record = release, with_record
        self._made_at, self._later = timezone.now(), since.of(release)

    @property
    def file_name(self) -> str:
        name = slugify(self._release.name) or str(self._release.uid)[:8]
        return f"dossier-{self._release.bank.slug}-{name}.zip"

    def blocks(self) -> Iterator[bytes]:
        is_large = self._release.manifest["counts"]["questions"] > _MANY_QUESTIONS
        sink, sums = _Sink(), []
        with zipfile.ZipFile(sink, "w") as archive:
            for name, pieces in self._files():
                digest = hashlib.sha256()
                with archive.open(self._entry(name), "w", force_zip64=is_large) as file:
                    for block in encoded(pieces):
                        file.write(block)
                        digest.update(block)
                        yield from sink.drained()
                sums.append(f"{digest.hexdigest()}  {name}\n")
            archive.writestr(self._entry(SUMS), "".join(sums))
        yield from sink.drained()

    def _files(self) -> Iterator[tuple[str, Iterator[str]]]:
        release, later, full = self._release, self._later, self._with_record
        yield "report.html", report.pieces(release, later, self._each(full), self._made_at, full)
        for name in (files.MANIFEST, files.QUESTIONS, files.CONTENTS):
            yield name, files.pieces_of(release, name)
        status = {"as_of": self._made_at, "warning": later.warning or None}
        yield "since.json", iter([files.dumps(status | describing.since_json(later), 2), "\n"])
        yield "coverage.csv", sheets.coverage(release)
        yield "questions.csv", sheets.questions(release, self._each(False))
        if full:
            yield files.HISTORY, files.pieces_of(release, files.HISTORY)
            yield "history.csv", spreadsheet.lines(_FrozenRecord(self._each(True)))

    def _each(self, with_record: bool) -> Iterator[Released]:
        return each_released(self._release, self._later, with_record)

    def _entry(self, name: str) -> zipfile.ZipInfo:
        entry = zipfile.ZipInfo(name, self._made_at.timetuple()[:6])
        entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
        return entry


class _FrozenRecord(Extract):
    def __init__(self, released: Iterator[Released]) -> None:
        super().__init__(QuestionDraft.objects.none(), {}, NOBODY)
        self._released = released

    def records(self, language: str | None = None) -> Iterator[Record]:
        return (each.record for each in self._released if each.record)


class _Sink(io.RawIOBase):
    """Holds what the zip has written until it is sent. It cannot seek, so the zip never does."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drained(self) -> Iterator[bytes]:
        if self._written:
            block, self._written = bytes(self._written), bytearray()
            yield block
