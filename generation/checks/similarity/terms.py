"""Reduces a text to the words that say what it is about."""

import re
from collections.abc import Set
from functools import lru_cache

from generation.checks.words import content_words, normalised

NOT = "¬"

# Ways of putting a question or a limit, which say nothing about its subject.
_FRAMING = re.compile(
    r"\b(?:how (?:soon|quickly|long|many|much)|time (?:limit|frame)|deadline|following|meant"
    r"|(?:(?:with)?in|for) (?:what|which) (?:period|time)|not? later than|at the latest"
    r"|(?:term is )?defined as|the term|(?:required|obliged) to|responsible for|in the case of"
    r"|which (?:of these )?(?:party|parties|body|bodies)|true or false)\b|[’']s\b"
)
# What splits one word: the marks in "1 000", "1,000", "U.S." and "CO-2".
_INNER_MARK = re.compile(
    r"[,\s](?<=\d.)(?=\d{3}\b)|\.(?<=\b[a-z]\.)|-(?:(?<=[a-z]-)|(?<=[a-z]\d-))(?=\d)"
)
# Stop words elsewhere, but a rule can turn on them.
_DECISIVE = ("before", "after")
_NEGATIONS = frozenset(
    "no not never cannot except neither nicht kein keine keinen nie pas aucun aucune jamais".split()
)
_NUMBERS = {
    word: str(value)
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve".split()
    )
}
_OTHER_STOP_WORDS = frozenset(
    "der die das den dem des ein eine einer eines einem einen und oder von zu im für mit ist sind "
    "wer was welche welcher welches wie muss müssen le la les un une de du et ou à au aux est sont "
    "qui que quel quelle doit doivent l d".split()
)

Terms = tuple[str, ...]


@lru_cache(maxsize=2048)
def terms(text: str) -> Terms:
    """In order. Numbers are in digits, and every negation is `NOT`."""
    plain = _FRAMING.sub(" ", _INNER_MARK.sub("", text.casefold()))
    return tuple(filter(None, map(_term, normalised(plain).split())))


def key_terms(key: str) -> Terms:
    """A key such as "May" or "A" is all stop words, and still an answer."""
    return terms(key) or tuple(normalised(key).split())


def numbers(some: Set[str]) -> set[str]:
    return {term for term in some if term[0].isdigit() or term in "-<>≤≥"}


def overlap(ours: Set[str], theirs: Set[str]) -> float:
    return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))


def coverage(part: Set[str], whole: Set[str]) -> float:
    return len(part & whole) / max(1, len(part))


@lru_cache(maxsize=50_000)
def _term(word: str) -> str:
    if word in _NEGATIONS:
        return NOT
    if word in _OTHER_STOP_WORDS:
        return ""
    if not word.isalpha() or word in _NUMBERS or word in _DECISIVE:
        return _NUMBERS.get(word, word)
    root = "".join(content_words(re.sub(r"(?<=\w{3})ie[sd]$", "y", word)))
    # "Submitted" leaves "submitt".
    return re.sub(r"(?<=\w\w)(\w)\1$", r"\1", root)
