"""Works out what a typed word may stand for, where the law does not have it."""

import re
from collections.abc import Iterator

from rapidfuzz import fuzz, process

from regulations.relevance import glossary
from regulations.relevance.glossary import Idea
from regulations.relevance.index import Index
from regulations.relevance.words import STOP_WORDS, Stems, folded, respelt, stem, stems

# Of a compound.
SHORTEST_PART = 5
_COGNATE_LIKENESS = 84
_WORDS_COUNTED = 160


def language_of(text: str, index: Index) -> str | None:
    """A few words are too few for a detector, so each language's known words are counted."""
    words = re.findall(r"[^\W\d_]+", text)[:_WORDS_COUNTED]

    def known(language: str) -> int:
        names = glossary.by_name(language)
        vocabulary = index.vocabulary if language == index.language else ()
        return sum(
            folded(word) in STOP_WORDS.get(language, ())
            or stem(word, language) in vocabulary
            or (stem(word, language),) in names
            for word in words
        )

    likeliest = max(dict.fromkeys([index.language, *STOP_WORDS]), key=known)
    return likeliest if known(likeliest) else None


def ideas_named(typed: str, language: str) -> list[Idea]:
    """Every language borrows job titles from English."""
    found = (glossary.by_name(each).get(stems(typed, each)) for each in (language, "en"))
    return next(filter(None, found), [])


def ideas_like(typed: str, *, is_english: bool) -> list[Idea]:
    """For a word that nobody knows: its kin in any language, or else the parts of a compound."""
    parts: dict[str, list[Idea]] = {}
    # For an English word, a lookalike in another language is a false friend.
    for each in glossary.LANGUAGES[: 1 if is_english else None]:
        names = {name[0]: ideas for name, ideas in glossary.by_name(each).items() if len(name) == 1}
        own = stem(typed, each)
        if alike := cognates(own, list(names)):
            return names[alike[0]]
        if each == "de":
            heads = [name for name in names if len(name) >= 4 and own.startswith(name)]
            tails = [name for name in names if len(name) >= SHORTEST_PART and own.endswith(name)]
            longest = [max(some, key=len) for some in (heads, tails) if some]
            parts = {name: names[name] for name in longest if len(own) - len(name) >= 4}
    return [idea for ideas in parts.values() for idea in ideas]


def cognates(word: str, among: list[str]) -> list[str]:
    if len(word) < 4:
        return []
    alike = process.extract(
        word, among, scorer=fuzz.ratio, processor=respelt, score_cutoff=_COGNATE_LIKENESS, limit=3
    )
    return [other for other, _, _ in alike if respelt(other)[0] == respelt(word)[0]]


def spelt_out(typed: str, index: Index) -> Iterator[Stems]:
    """The defined terms and parts of headings whose initials an abbreviation has."""
    letters = folded(typed.removesuffix("s"))
    if not typed.removesuffix("s").isupper() or len(letters) < 3:
        return
    titles = [tuple(entry.heading.split()) for entry in index.entries]
    for title in (*titles, *(stems(term, index.language) for term in index.terms)):
        for start in range(len(title)):
            run = title[start : start + len(letters)]
            if "".join(word[0] for word in run) == letters:
                yield run
