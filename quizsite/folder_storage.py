"""Uploads in a folder. As in a bucket, a file appears whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage

from regulations.refusals import StorageUnavailable


class FolderStorage(FileSystemStorage):
    def __str__(self) -> str:
        return f"the folder {self.location}"

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: "File[Any]") -> str:
        draft = str(PurePosixPath(name).with_name(f".{uuid4().hex}.part"))
        with self._in_one_line():
            try:
                super()._save(draft, content)  # type: ignore[misc]
                Path(self.path(draft)).replace(self.path(name))
            finally:
                super().delete(draft)
        return name

    def _open(self, name: str, mode: str = "rb") -> "File[Any]":
        with self._in_one_line():
            return File(Path(self.path(name)).open(mode))

    def delete(self, name: str) -> None:
        with self._in_one_line():
            super().delete(name)

    def listdir(self, path: str) -> tuple[list[str], list[str]]:
        with self._in_one_line():
            return super().listdir(path)

    def size(self, name: str) -> int:
        with self._in_one_line():
            return super().size(name)

    def get_modified_time(self, name: str) -> datetime:
        with self._in_one_line():
            return super().get_modified_time(name)

    @contextmanager
    def _in_one_line(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise
        except OSError as error:
            cause = error.strerror or str(error).rstrip(".")
            raise StorageUnavailable(f"Cannot use {self} for uploads: {cause}.") from None
