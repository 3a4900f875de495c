"""Tells which language a text is in."""

import threading
from functools import cache
from typing import Any

NAMES = {
    "bg": "Bulgarian", "cs": "Czech", "da": "Danish", "de": "German", "el": "Greek",
    "en": "English", "es": "Spanish", "et": "Estonian", "fi": "Finnish", "fr": "French",
    "ga": "Irish", "hr": "Croatian", "hu": "Hungarian", "it": "Italian", "lt": "Lithuanian",
    "lv": "Latvian", "mt": "Maltese", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ro": "Romanian", "sk": "Slovak", "sl": "Slovenian", "sv": "Swedish",
}  # fmt: skip
_SAMPLE_LENGTH = 4000
_ENGLISH_WORDS = frozenset({"the", "shall", "must", "and", "which", "with", "that", "within"})
# Otherwise each job that needs the model at that moment would load its own 100 MB of it.
_loading = threading.Lock()


def name_of(code: str) -> str:
    return NAMES.get(code, code)


def detect(text: str) -> str:
    """The ISO 639-1 code of the most likely of the EU's official languages."""
    sample = text[:_SAMPLE_LENGTH]
    words = sample.lower().split()
    # Plain English is told at a glance, which saves loading the model.
    if sum(word in _ENGLISH_WORDS for word in words) * 12 >= len(words):
        return "en"
    return str(load().classify(sample)[0])


def load() -> Any:
    with _loading:
        return _identifier()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages(list(NAMES))
    return identifier
