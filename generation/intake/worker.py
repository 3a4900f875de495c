"""Makes an edition of one upload, on a worker."""

import io
import logging
import uuid

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction

from generation.environment import ConfigError
from generation.intake import summarising
from generation.intake.reading import read_document
from generation.journal import Interrupted
from generation.runs.database_thread import in_database, in_database_patiently, is_outage
from generation.runs.solitude import this_worker
from regulations import kept_files
from regulations.chunks import Document, ScannedFile, UnreadableFile
from regulations.fetching.sources import fetch
from regulations.ingest import printable_name
from regulations.log_context import about
from regulations.models import Upload
from regulations.refusals import Refused
from regulations.uploads import leases, queue
from regulations.uploads.separate_process import parse_apart

logger = logging.getLogger(__name__)

# The uploads that this process is reading, by their lease's token.
_held: dict[uuid.UUID, Upload] = {}


def read_upload(upload_id: int) -> None:
    with about(upload=upload_id):
        try:
            _claim_and_read(upload_id)
        except Exception:
            # Here and not by Celery, whose line would not name the upload.
            logger.exception("Work on the upload was dropped.")


def _claim_and_read(upload_id: int) -> None:
    token = uuid.uuid4()
    with this_worker.in_company():
        upload = in_database_patiently(leases.claim, upload_id, token)
        if upload is None:
            return
        _held[token] = upload
        try:
            edition_to_summarise = _attempt(upload)
        finally:
            del _held[token]
    if edition_to_summarise:
        summarising.summarise(edition_to_summarise, in_database)


def tend_uploads() -> None:
    leases.renew(list(_held.values()))
    queue.sweep()


def hand_back_uploads() -> None:
    for upload in list(_held.values()):
        leases.release(upload)


def _attempt(upload: Upload) -> int | None:
    try:
        return _read_and_store(upload)
    except leases.LeaseLost:
        in_database_patiently(kept_files.delete_if_unused, upload.sha256)
    except Interrupted:
        in_database_patiently(leases.release, upload)
    except (UnreadableFile, Refused, ConfigError) as error:
        in_database_patiently(
            leases.fail, upload, str(error), is_scan=isinstance(error, ScannedFile)
        )
    except Exception as error:
        if is_outage(error):
            # The database stayed away. The lease runs out, and the upload is taken up again.
            raise
        logger.exception("Upload %s failed", upload.pk)
        cause = f"Unexpected {type(error).__name__}; the worker's log has the details."
        in_database_patiently(leases.fail, upload, cause)
    return None


def _read_and_store(upload: Upload) -> int | None:
    def report(progress: str) -> None:
        in_database_patiently(leases.update, upload, message=progress)

    # Another try fetches again, since the page may have been an error. A scan is worth keeping.
    if upload.source and not upload.is_scan:
        report("Downloading.")
        _fetch(upload)
    if in_database_patiently(leases.finish_if_stored, upload):
        return None
    report("Reading the file.")
    document = read_document(
        _content(upload), upload.file_name, use_ocr=upload.use_ocr, report=report, parse=parse_apart
    )
    report("Storing its provisions.")
    return in_database_patiently(_store, upload, document)


def _fetch(upload: Upload) -> None:
    found, earlier = fetch(upload.source), upload.sha256
    digest = upload.sha256 = kept_files.digest_of(io.BytesIO(found.data))
    kept_files.keep(ContentFile(found.data), digest)
    name = printable_name(found.name)
    in_database_patiently(
        leases.update, upload, sha256=digest, file_name=name, source_url=found.url
    )
    in_database_patiently(kept_files.delete_if_unused, earlier)


def _content(upload: Upload) -> bytes:
    try:
        with default_storage.open(kept_files.path_of(upload.sha256)) as file:
            return bytes(file.read())
    except FileNotFoundError:
        raise Refused(
            "The worker cannot find the file. It needs the same QUIZSITE_STORAGE_URL as the web "
            "server, or else the same QUIZSITE_HOME."
        ) from None


@transaction.atomic
def _store(upload: Upload, document: Document) -> int | None:
    """The edition's id, if it is now to be summarised."""
    stored = leases.finish(upload, document)
    return stored.edition.pk if stored.created and summarising.ask_for(stored.edition) else None
