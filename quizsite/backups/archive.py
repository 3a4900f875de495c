"""A backup is a ZIP file of `manifest.json`, `tables/NAME.jsonl` and `uploads/NAME`."""

import hashlib
import io
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import IO, Any

from pydantic import ValidationError

from quizsite.backups.manifest import FORMAT_VERSION, Heading, Manifest, Member
from regulations.refusals import Refused

MANIFEST = "manifest.json"
PIECE_BYTES = 1 << 20
_LARGEST_MANIFEST = 1 << 28
# A damaged header can also claim a password, or another kind of compression.
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError,
)  # fmt: skip


def table_member(table: str) -> str:
    return f"tables/{table}.jsonl"


def upload_member(name: str) -> str:
    return f"uploads/{name}"


def is_safe_name(name: str) -> bool:
    """Whether it stays inside a storage on any system."""
    is_plain = name.isprintable() and not re.search(r"\\|^[A-Za-z]:", name)
    return is_plain and {"", ".", ".."}.isdisjoint(name.split("/"))


class Writer:
    def __init__(self, file: IO[bytes]) -> None:
        self.zip = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3)

    def add(self, name: str, pieces: Iterable[bytes]) -> Member:
        digest, size = hashlib.sha256(), 0
        with self.zip.open(name, "w", force_zip64=True) as member:
            for piece in pieces:
                member.write(piece)
                digest.update(piece)
                size += len(piece)
        return Member(size=size, sha256=digest.hexdigest())

    def add_manifest(self, manifest: Manifest) -> None:
        self.add(MANIFEST, [manifest.model_dump_json(indent=1).encode()])


@contextmanager
def writing(file: IO[bytes]) -> Iterator[Writer]:
    writer = Writer(file)
    with writer.zip:
        yield writer


class Reader:
    def __init__(self, path: Path, opened: zipfile.ZipFile) -> None:
        self.path, self._zip = path, opened
        self.manifest = self._read_manifest()

    def damaged(self, cause: str) -> Refused:
        return Refused(f"{self.path} is damaged: {cause}.")

    def too_new(self, release: str) -> Refused:
        return Refused(
            f"{self.path} was made by a newer Quizsite ({release}) than this one. Upgrade first."
        )

    def verify(self) -> None:
        """Reads all of it."""
        members: dict[str, Member] = {
            table_member(name): table for name, table in self.manifest.tables.items()
        }
        for name, upload in self.manifest.uploads.items():
            if not is_safe_name(name):
                raise self.damaged(f"{name!r} is not a name inside the uploads")
            members[upload_member(name)] = upload
        for name, member in members.items():
            with self._decoding(name), self._zip.open(name) as file:
                digest = hashlib.sha256()
                while piece := file.read(PIECE_BYTES):
                    digest.update(piece)
                if (file.tell(), digest.hexdigest()) != (member.size, member.sha256):
                    raise self.damaged(f"{name} does not match its checksum")

    def batches(self, table: str) -> Iterator[list[list[Any]]]:
        name = table_member(table)
        with self._decoding(name), self._zip.open(name) as file:
            buffered = io.BufferedReader(file, PIECE_BYTES)  # type: ignore[type-var]
            while lines := buffered.readlines(PIECE_BYTES):
                yield json.loads(b"[%b]" % b",".join(lines))

    def upload(self, name: str) -> IO[bytes]:
        return self._zip.open(upload_member(name))

    def _read_manifest(self) -> Manifest:
        if MANIFEST not in self._zip.namelist():
            raise _foreign(self.path)
        with self._decoding(MANIFEST), self._zip.open(MANIFEST) as file:
            text = file.read(_LARGEST_MANIFEST)
        try:
            heading = Heading.model_validate_json(text)
        except ValidationError:
            raise _foreign(self.path) from None
        is_later = _numbers(heading.release) > _numbers(metadata.version("quizsite"))
        if is_later or heading.format_version > FORMAT_VERSION:
            raise self.too_new(heading.release)
        try:
            return Manifest.model_validate_json(text)
        except ValidationError:
            raise self.damaged(f"{MANIFEST} is incomplete") from None

    @contextmanager
    def _decoding(self, name: str) -> Iterator[None]:
        try:
            yield
        except KeyError:
            raise self.damaged(f"{name} is missing") from None
        except _DAMAGE:
            raise self.damaged(f"{name} cannot be read") from None


@contextmanager
def reading(path: Path) -> Iterator[Reader]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        if not file.seekable():
            raise Refused(f"Cannot restore from a pipe; save {path} as a file first.")
        is_zip = file.read(4) == b"PK\x03\x04"
        try:
            opened = zipfile.ZipFile(file)
        except _DAMAGE:
            cut_off = Refused(f"{path} is cut off or damaged: its list of contents is unreadable.")
            raise (cut_off if is_zip else _foreign(path)) from None
        with opened:
            yield Reader(path, opened)


def _foreign(path: Path) -> Refused:
    return Refused(f"{path} is not a file that `quizsite backup` made.")


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", release)[:3]]
