"""Stores a file as an edition: reads it first, then writes everything in one transaction."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction
from django.utils.translation import gettext

from regulations import kept_files
from regulations.chunks import Document
from regulations.discarding import discard
from regulations.models import Edition
from regulations.parsing import parse_bytes
from regulations.refusals import Refused
from regulations.slugs import check_slug, slug_for
from regulations.storing import store

MAX_NAME_LENGTH = 200


@dataclass(frozen=True)
class Original:
    """The kept file that a document was read from."""

    sha256: str
    name: str
    source_url: str = ""
    uploaded_by: User | None = None


@dataclass(frozen=True)
class Ingested:
    edition: Edition
    # False if this very file was stored before.
    created: bool


def ingest(
    data: bytes,
    name: str,
    *,
    slug: str = "",
    source_url: str = "",
    read: Callable[[bytes, str], Document] = parse_bytes,
) -> Ingested:
    """Reads in this process. The first text in a language is current; a later one is staged."""
    check_slug(slug)
    original = Original(hashlib.sha256(data).hexdigest(), printable_name(name), source_url)
    if stored := already_stored(original.sha256, slug, source_url):
        return stored
    document = read(data, original.name)
    kept_files.keep(ContentFile(data), original.sha256)
    return store_document(document, original, slug)


def store_document(
    document: Document, original: Original, slug: str, reserved_slug: str = ""
) -> Ingested:
    """With no `slug`, it joins the same act, or else starts a regulation at `reserved_slug`."""
    edition = Edition(
        language=document.language,
        title=document.title,
        identifier=document.identifier,
        date=document.date,
        file=kept_files.path_of(original.sha256),
        file_name=original.name,
        sha256=original.sha256,
        source_url=original.source_url,
        warnings=list(document.warnings),
        uploaded_by=original.uploaded_by,
    )
    try:
        with transaction.atomic():
            store(edition, document, slug or slug_for(document, reserved_slug))
    except IntegrityError:
        # Someone else uploaded the same file in the meantime.
        if stored := already_stored(original.sha256, slug):
            return stored
        raise
    return Ingested(edition, created=True)


def already_stored(digest: str, slug: str, source_url: str = "") -> Ingested | None:
    """A file that was uploaded gains the address at which it is found, and so can be watched."""
    edition = Edition.objects.select_related("regulation").filter(sha256=digest).first()
    if edition and slug and slug != edition.regulation.slug:
        if edition.doubt and not edition.is_current:
            # It was taken for another act, and is now given a regulation of its own.
            discard(edition, keep_file=True)
            return None
        problem = gettext("This file is already stored, as %(slug)s.")
        raise Refused(problem % {"slug": edition.regulation.slug})
    if edition and source_url and not edition.source_url:
        edition.source_url = source_url
        edition.save(update_fields=["source_url"])
    return Ingested(edition, created=False) if edition else None


def printable_name(name: str) -> str:
    return "".join(filter(str.isprintable, name))[-MAX_NAME_LENGTH:] or "upload"
