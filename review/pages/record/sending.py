"""Sends an extract as it is written, so that neither end waits for the whole file."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.db import connection
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext

from review.record import document
from review.record.extract import Extract
from review.record.files import FORMATS, encoded

# The HTML as a page of this site, where the others are files to keep.
PRINT = "print"
CHOICES = (*FORMATS, PRINT)


def send(request: HttpRequest, extract: Extract, choice: str) -> StreamingHttpResponse:
    is_page = choice == PRINT
    suffix = "html" if is_page else choice
    write = document.page if is_page else FORMATS[suffix].write
    blocks = encoded(write(extract))
    body = one_by_one(blocks) if isinstance(request, ASGIRequest) else blocks
    disposition = content_disposition_header(not is_page, f"{extract.file_stem}.{suffix}")
    return StreamingHttpResponse(
        body,
        content_type=FORMATS[suffix].content_type,
        headers={"Content-Disposition": disposition, "X-Accel-Buffering": "no"},
    )


def unknown_format(choice: str) -> str:
    return gettext("There is no format “%(choice)s”. Use %(formats)s.") % {
        "choice": choice,
        "formats": ", ".join(CHOICES),
    }


async def one_by_one(blocks: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Under ASGI, Django would read a plain iterator to its end before sending any of it."""
    while block := await sync_to_async(_next)(blocks):
        yield block


def _next(blocks: Iterator[bytes]) -> bytes:
    try:
        return next(blocks, b"")
    finally:
        # A slow download must not keep one of the pool's connections.
        if not connection.in_atomic_block:
            connection.close()
