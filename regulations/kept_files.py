"""Original files, each stored once under its hash."""

import hashlib
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage

from regulations import stored_files
from regulations.models import Edition, Upload


def digest_of(file: IO[bytes]) -> str:
    file.seek(0)
    digest = hashlib.sha256()
    while piece := file.read(1 << 20):
        digest.update(piece)
    return digest.hexdigest()


def path_of(digest: str) -> str:
    # With no ending, so that nothing could serve it as a page.
    return f"editions/{digest}"


def ocr_folder(digest: str) -> str:
    return f"ocr/{digest}"


def keep(file: "File[bytes]", digest: str) -> None:
    path = path_of(digest)
    size = stored_files.size_of(path)
    if size == file.size:
        return
    if size is not None:
        # Its writer was stopped half way.
        default_storage.delete(path)
    stored_files.put(path, file)


def delete_if_unused(digest: str) -> None:
    if not digest or any(
        rows.filter(sha256=digest).exists() for rows in (Edition.objects, Upload.objects)
    ):
        return
    with stored_files.tidying():
        for name in (path_of(digest), *stored_files.names_in(ocr_folder(digest))):
            default_storage.delete(name)
