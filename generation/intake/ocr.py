"""Has Mistral OCR read a scan, some pages at a time. Each reply is kept, so is paid for once."""

import hashlib
import io
import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress

import pypdfium2  # type: ignore[import-untyped]
from django.core.files.storage import default_storage

from generation import environment
from generation.agents.replies import storable
from generation.config import AgentConfig
from generation.drafts import RULES
from generation.limits.attempts import Attempts
from generation.providers import registry
from generation.providers.base import ProviderError
from generation.runs import stored_limiter
from generation.runs.stored_journal import UnstoredJournal
from regulations import stored_files
from regulations.chunks import ScannedFile
from regulations.kept_files import ocr_folder
from regulations.limits import MEGABYTE
from regulations.readers.pdf.engine import PDFIUM_LOCK
from regulations.refusals import StorageUnavailable

PROVIDER = "mistral"
DEFAULT_MODEL = "mistral-ocr-latest"
# Mistral takes 1,000 pages and 50 MB. Less answers within a call's timeout, and shows progress.
PAGES_PER_CALL = 25
_BYTES_PER_CALL = 20 * MEGABYTE

_PICTURE = re.compile(r"!\[[^\]\n]{0,200}\]\([^)\n]{0,200}\)")
# Not "a) ...", "iv. ..." or the like, which open a point.
_GOES_ON = re.compile(r"(?!\w{1,4}[.)]\s)[^\W\d_]")


def is_available() -> bool:
    return bool(_config().endpoint(PROVIDER).api_keys)


def recognise(pdf: bytes, name: str, report: Callable[[str], None]) -> str:
    """The scan as Markdown, without its headers and footers."""
    folder = ocr_folder(hashlib.sha256(pdf).hexdigest())
    pages: list[str] = []
    try:
        with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as document:
            total = len(document)
        step = max(1, min(PAGES_PER_CALL, total * _BYTES_PER_CALL // len(pdf)))
        for start in range(0, total, step):
            part = range(start, min(start + step, total))
            report(f"Reading pages {start + 1} to {part.stop} of {total} with OCR.")
            pages += _recognised(pdf, part, f"{folder}/{start + 1}-{part.stop}.json")
    except (ProviderError, pypdfium2.PdfiumError) as error:
        cause = str(error).replace("QUIZSITE_MODEL or the role's own setting", "QUIZSITE_OCR_MODEL")
        raise ScannedFile(f"Cannot read {name} with OCR: {cause}") from None
    return joined(pages)


def joined(pages: Iterable[str]) -> str:
    """One text, in which a sentence that runs over the end of a page is whole again."""
    parts: list[str] = []
    for page in filter(None, (_PICTURE.sub("", storable(page)).strip() for page in pages)):
        last_line = parts[-1].rpartition("\n")[2] if parts else ""
        is_open = bool(re.search(r"[\w,-]$", last_line)) and not last_line.startswith(("#", "|"))
        if not (is_open and page[0].islower() and _GOES_ON.match(page)):
            parts.append("\n\n")
        elif re.search(r"[^\W\d_]-$", last_line):
            parts[-1] = parts[-1][:-1]
        else:
            parts.append(" ")
        parts.append(page)
    return "".join(parts).lstrip()


def _recognised(pdf: bytes, part: range, path: str) -> list[str]:
    try:
        with default_storage.open(path) as kept:
            return list(json.load(kept))
    except (FileNotFoundError, ValueError):
        default_storage.delete(path)
    pages = _ask(_cut_out(pdf, part))
    if len(pages) != len(part):
        raise ProviderError(f"{PROVIDER} returned {len(pages)} of {len(part)} pages.")
    # Paid for, so the reading goes on even if it cannot be kept.
    with suppress(StorageUnavailable):
        stored_files.put(path, json.dumps(pages).encode())
    return pages


def _cut_out(pdf: bytes, part: range) -> bytes:
    saved = io.BytesIO()
    with PDFIUM_LOCK, pypdfium2.PdfDocument(pdf) as whole, pypdfium2.PdfDocument.new() as excerpt:
        excerpt.import_pages(whole, list(part))
        excerpt.save(saved)
    return saved.getvalue()


def _ask(pdf: bytes) -> list[str]:
    config, limiter = _config(), stored_limiter.shared
    endpoint = config.endpoint(PROVIDER)
    model = environment.text("QUIZSITE_OCR_MODEL") or DEFAULT_MODEL
    registry.prepare(endpoint)
    # OCR is charged by the page, so a call counts as a request and as no tokens.
    return Attempts(
        config,
        UnstoredJournal(),
        limiter.gates[PROVIDER],
        limiter.standing(endpoint, model),
        lambda: registry.recognise(endpoint, model, pdf),
    ).run()


def _config() -> AgentConfig:
    # Whichever models write questions, and whether or not they are set up, has no bearing here.
    return AgentConfig(model=RULES)
