"""Sends a dossier as it is written, to a page's visitor or an API client."""

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from review.pages.record.sending import one_by_one
from review.releases.dossier import CONTENT_TYPE, Dossier


def send_dossier(request: HttpRequest, dossier: Dossier) -> StreamingHttpResponse:
    blocks = dossier.blocks()
    return StreamingHttpResponse(
        one_by_one(blocks) if isinstance(request, ASGIRequest) else blocks,
        content_type=CONTENT_TYPE,
        headers={
            "Content-Disposition": content_disposition_header(True, dossier.file_name),
            "X-Accel-Buffering": "no",
        },
    )
