"""What staff do with an upload: send it, try it again, or discard it."""

from pathlib import PurePath

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from regulations import kept_files
from regulations.fetching import sources
from regulations.ingest import already_stored, printable_name
from regulations.limits import MAX_FILE_BYTES, MEGABYTE
from regulations.models import Upload
from regulations.refusals import Conflict, Refused
from regulations.slugs import check_slug, free_slug
from regulations.uploads import queue


class TooLarge(Refused):
    pass


def receive(
    user: User,
    *,
    file: UploadedFile | None = None,
    source: str = "",
    language: str = "",
    slug: str = "",
    use_ocr: bool = False,
    reserve_slug: bool = False,
) -> Upload:
    """Keeps a file or an address for a worker. Sending a failed one again tries it again.

    With `reserve_slug`, an upload that names no slug gets one before it is read.
    """
    check_slug(slug)
    if (file is None) == (not source):
        raise Refused(gettext("Give either a file, or a URL or CELEX number."))
    upload = Upload(slug=slug, use_ocr=use_ocr, uploaded_by=user)
    if file is None:
        upload.source = sources.normalised(source, language)
        same = Q(source=upload.source)
    else:
        upload.file_name = printable_name(file.name or "")
        _check_size(upload.file_name, file.size or 0)
        upload.sha256 = kept_files.digest_of(file)
        if stored := already_stored(upload.sha256, slug):
            upload.edition, upload.slug = stored.edition, stored.edition.regulation.slug
            upload.status, upload.is_repeat = Upload.Status.READY, True
            upload.save()
            return upload
        kept_files.keep(file, upload.sha256)
        same = Q(sha256=upload.sha256, source="")
    try:
        return _enqueue(upload, same, reserve_slug)
    except IntegrityError:
        # Another upload reserved the same slug in the meantime.
        return _enqueue(upload, same, reserve_slug)


def unfinished() -> QuerySet[Upload]:
    return Upload.objects.exclude(status=Upload.Status.READY)


@transaction.atomic
def retry(upload: Upload, *, slug: str, use_ocr: bool) -> None:
    check_slug(slug)
    failed = Upload.objects.select_for_update().filter(pk=upload.pk, status=Upload.Status.FAILED)
    if not failed.first():
        raise Conflict(gettext("Someone else has already tried it again or discarded it."))
    upload.slug, upload.use_ocr = slug, use_ocr
    _start(upload)


def discard(upload: Upload) -> None:
    """A worker that is reading it loses its lease, and stores nothing."""
    with transaction.atomic():
        row = unfinished().select_for_update().filter(pk=upload.pk).first()
        if row is None:
            raise Conflict(gettext("It has been read in the meantime."))
        row.delete()
    kept_files.delete_if_unused(row.sha256)


def _check_size(name: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge(
            gettext("Cannot read %(file)s: it is larger than %(megabytes)s MB.")
            % {"file": name, "megabytes": MAX_FILE_BYTES // MEGABYTE}
        )
    if not size:
        raise Refused(gettext("Cannot read %(file)s: the file is empty.") % {"file": name})


@transaction.atomic
def _enqueue(new: Upload, same: Q, reserve_slug: bool) -> Upload:
    earlier = unfinished().select_for_update().filter(same).last()
    upload = earlier or new
    if earlier and earlier.is_open:
        if new.slug and new.slug != earlier.slug:
            raise Conflict(
                gettext("%(upload)s is already being read, under another slug.")
                % {"upload": earlier}
            )
    else:
        upload.slug, upload.file_name = new.slug, new.file_name or upload.file_name
    if reserve_slug and not upload.slug and not upload.reserved_slug:
        upload.reserved_slug = free_slug(_stem(upload))
    if earlier and earlier.is_open and (earlier.use_ocr or not new.use_ocr):
        upload.save(update_fields=["reserved_slug"])
    else:
        upload.use_ocr = new.use_ocr
        _start(upload)
    return upload


def _stem(upload: Upload) -> str:
    name = upload.source.partition("?")[0] or upload.file_name
    return PurePath(name).stem


def _start(upload: Upload) -> None:
    upload.status, upload.message, upload.lease_token = Upload.Status.QUEUED, "", None
    upload.asked_at = upload.overdue_at = timezone.now()
    upload.sends = upload.attempts = 0
    upload.save()
    transaction.on_commit(lambda: queue.send(upload.pk), robust=True)
