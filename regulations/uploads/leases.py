"""A worker's hold on an upload. Its writes count only while it has the lease."""

import uuid
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from regulations import database_clock
from regulations.chunks import Document
from regulations.ingest import Ingested, Original, already_stored, store_document
from regulations.models import Upload
from regulations.uploads.queue import lease_duration


class LeaseLost(Exception):
    """The upload was discarded, or given to another worker."""


def claim(upload_id: int, token: uuid.UUID | None = None) -> Upload | None:
    """None if the message was a repeat, or is stale. The same token may ask again."""
    token = token or uuid.uuid4()
    Upload.objects.filter(pk=upload_id, status=Upload.Status.QUEUED).update(
        status=Upload.Status.READING,
        message="Starting.",
        lease_token=token,
        overdue_at=database_clock.after(lease_duration()),
        in_grace=False,
        attempts=F("attempts") + 1,
    )
    rows = Upload.objects.select_related("uploaded_by")
    return rows.filter(pk=upload_id, lease_token=token).first()


def renew(uploads: Iterable[Upload]) -> None:
    for upload in uploads:
        _held(upload).update(overdue_at=database_clock.after(lease_duration()), in_grace=False)


def release(upload: Upload) -> None:
    """For another worker to take at its next sweep. This try does not count against it."""
    _held(upload).update(
        status=Upload.Status.QUEUED,
        message="",
        lease_token=None,
        overdue_at=database_clock.now(),
        sends=0,
        attempts=F("attempts") - 1,
    )


def update(upload: Upload, **values: Any) -> None:
    if not _held(upload).update(**values):
        raise LeaseLost
    for name, value in values.items():
        setattr(upload, name, value)


def fail(upload: Upload, cause: str, *, is_scan: bool = False) -> None:
    _held(upload).update(
        status=Upload.Status.FAILED,
        message="".join(filter(str.isprintable, cause)),
        is_scan=is_scan or upload.is_scan,
        lease_token=None,
    )


@transaction.atomic
def finish_if_stored(upload: Upload) -> bool:
    stored = already_stored(upload.sha256, upload.slug, upload.source_url)
    if stored:
        _mark_ready(upload, stored)
    return stored is not None


@transaction.atomic
def finish(upload: Upload, document: Document) -> Ingested:
    """The edition is stored and the upload is ready, or neither."""
    if not _held(upload).select_for_update().first():
        raise LeaseLost
    original = Original(upload.sha256, upload.file_name, upload.source_url, upload.uploaded_by)
    # An API client may have reserved a slug since the upload was claimed.
    reserved_slug = _held(upload).values_list("reserved_slug", flat=True).get()
    stored = store_document(document, original, upload.slug, reserved_slug)
    _mark_ready(upload, stored)
    return stored


def _mark_ready(upload: Upload, stored: Ingested) -> None:
    # The object keeps its token, to try again with if the transaction is lost.
    is_held = _held(upload).update(
        status=Upload.Status.READY,
        message="",
        edition=stored.edition,
        is_repeat=not stored.created,
        lease_token=None,
    )
    if not is_held:
        raise LeaseLost


def _held(upload: Upload) -> QuerySet[Upload]:
    return Upload.objects.filter(
        pk=upload.pk, status=Upload.Status.READING, lease_token=upload.lease_token
    )
