"""Tells each question's language, which few formats state."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext

from generation.checks.subject import Subject
from regulations import language
from regulations.refusals import Refused
from review.formats.incoming import Found

_CODE = re.compile(r"([a-z]{2})(?:[-_]\w+)*")
# A guess from fewer words is too often wrong: for a whole file, and against the rest of a file.
_WORDS_TO_TELL, _WORDS_TO_DIFFER = 12, 30
_SAMPLES = 40


def chosen(text: str | None) -> str:
    if text and not _code(text):
        raise Refused(
            gettext("%(text)s is not a language; give a code such as en or de.")
            % {"text": repr(text[:40])}
        )
    return _code(text or "")


def of(entries: Sequence[Found], given: str, fallback: str) -> list[str]:
    """The file's word for it, or else the person's, or else a guess."""
    stated = [_code(each.language) or given for each in entries]
    texts = [" ".join(Subject(each.question, "").shown_texts) for each in entries]
    unknown = [text for text, code in zip(texts, stated, strict=True) if not code]
    sample = " ".join(text[:100] for text in unknown[:: max(1, len(unknown) // _SAMPLES)])
    usual = _guess(sample if len(unknown) > 3 else " ".join(unknown), _WORDS_TO_TELL) or fallback
    return [
        code or _guess(text, _WORDS_TO_DIFFER) or usual
        for code, text in zip(stated, texts, strict=True)
    ]


def _code(text: str) -> str:
    match = _CODE.fullmatch(text.strip().lower())
    return match[1] if match else ""


def _guess(text: str, fewest_words: int) -> str:
    words = re.findall(r"[^\W\d_]{2,}", text)
    return language.detect(" ".join(words)) if len(words) >= fewest_words else ""
