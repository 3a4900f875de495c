"""The value of a whole number in words, in English, German and French."""

import re
from collections.abc import Sequence

_VALUES = (*range(1, 21), *range(30, 101, 10))
# In the order of those values. A dash stands for one that is a compound.
_SMALL = {
    "en": "one/a/an two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty "
    "ninety hundred",
    "de": "ein/eins/eine/einem/einen/einer/eines zwei/zweier drei/dreier vier fünf sechs sieben "
    "acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn "
    "zwanzig dreißig/dreissig vierzig fünfzig sechzig siebzig achtzig neunzig hundert",
    "fr": "un/une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze "
    "seize - - - vingt/vingts trente quarante cinquante soixante septante huitante nonante "
    "cent/cents",
}
# A thousand, and each of its next powers.
_LARGE = {
    "en": "thousand million/millions/mn billion/billions/bn trillion",
    "de": "tausend/tsd million/millionen/mio/mill milliarde/milliarden/mrd billion/billionen",
    "fr": "mille million/millions/mio milliard/milliards/mrd/mds billion/billions",
}
_WORDS = {
    language: {
        word: value
        for value, forms in zip(
            (*_VALUES, 10**3, 10**6, 10**9, 10**12),
            f"{small} {_LARGE[language]}".split(),
            strict=True,
        )
        for word in forms.split("/")
    }
    for language, small in _SMALL.items()
}
_GERMAN_PART = re.compile("|".join(sorted([*_WORDS["de"], "und"], key=len, reverse=True)))
_GERMAN_ENDING = re.compile(r"(minütig|stündig|tägig|wöchig|monat|jährig|stunde|tag|woche|jahr)\w*")


def is_known(language: str) -> bool:
    return language in _WORDS


def scale_of(word: str, language: str) -> int | None:
    value = _WORDS.get(language, {}).get(word, 0)
    return value if value >= 1000 else None


def read(words: Sequence[str], start: int, language: str) -> tuple[int, int, str] | None:
    """The number that starts there, where it ends, and any unit in its word: "zweijährig"."""
    if language == "de":
        return _german(words, start)
    known, end = _WORDS.get(language, {}), start
    parts: list[int] = []
    while end < len(words):
        at = end + bool(parts and _joins(words[end : end + 4], parts[-1], known))
        value = known.get(words[at], 0)
        if language == "fr" and value == 20 and parts[-1:] == [4]:
            parts[-1] = 80
        elif value and (not parts or (words[at] not in ("a", "an") and _follows(value, parts[-1]))):
            parts.append(value)
        else:
            break
        end = at + 1
    return (_total(parts), end, "") if parts else None


def _joins(words: Sequence[str], last: int, known: dict[str, int]) -> bool:
    """ "A hundred and ten" is one number, and "one hundred and two hundred" are two."""
    coming = [known.get(word, 0) for word in words[1:]] or [0]
    if words[0] == "et":
        return 20 <= last < 100 and coming[0] in (1, 11)
    return words[0] == "and" and last >= 100 and 0 < coming[0] < 100 and max(coming) < last


def _follows(value: int, last: int) -> bool:
    if value >= 100 or last >= 100:
        return value != last
    is_tens = last >= 20 or (last == 10 and value > 6)
    return is_tens and value < (20 if last in (60, 80) else 10)


def _german(words: Sequence[str], start: int) -> tuple[int, int, str] | None:
    ending = _GERMAN_ENDING.search(words[start])
    stem = words[start][: ending.start()] if ending else words[start]
    found = _GERMAN_PART.findall(stem)
    if not found or "".join(found) != stem or "und" in (found[0], found[-1]):
        return None
    parts, end = [_WORDS["de"][each] for each in found if each != "und"], start + 1
    if not ending and end < len(words) and (scale := scale_of(words[end], "de")):
        parts, end = [*parts, scale], end + 1
    return _total(parts), end, ending[1] if ending else ""


def _total(parts: Sequence[int]) -> int:
    total = group = 0
    for value in parts:
        if value >= 1000:
            total, group = total + (group or 1) * value, 0
        else:
            group = (group or 1) * 100 if value == 100 else group + value
    return total + group
