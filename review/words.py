"""Stored names, as a person reads them."""

from typing import TYPE_CHECKING, TypeAlias

from django.utils.formats import number_format
from django.utils.translation import get_language, gettext_lazy

from review.stored_names import as_label

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise

# Text, or text that is translated as it is shown.
Words: TypeAlias = "str | _StrPromise"

_PLAIN_FLAWS = {
    "complex_k_type": gettext_lazy("Combined options"),
    "convergence_cue": gettext_lazy("Key shares most with the others"),
    "word_repeats": gettext_lazy("Key echoes the question"),
    "grammatical_cue": gettext_lazy("Grammar gives a hint"),
    "negative_stem": gettext_lazy("Negative question"),
    "unfocused_stem": gettext_lazy("Unfocused question"),
    "answer_in_stem": gettext_lazy("Answer in the question"),
    "fill_in_the_blank": gettext_lazy("Gap in the question"),
    "gameable": gettext_lazy("Guessable"),
}


def as_words(name: str) -> str:
    """Always English, so it may be stored."""
    return name.replace("_", " ").capitalize()


def uncapitalised(words: str) -> str:
    """Only in English: German, for one, keeps the capital of a noun."""
    return words.lower() if (get_language() or "en").startswith("en") else words


def flaw_in_words(flaw: str) -> str:
    return str(_PLAIN_FLAWS.get(flaw) or as_label(flaw))


def grouped(number: int) -> str:
    """Such as "1,200", or "1.200" in German."""
    return number_format(number, force_grouping=True)
