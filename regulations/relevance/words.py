"""Reduces text to the stems of the words that carry its meaning."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

Stems = tuple[str, ...]

# Without accents. Only the language's own list applies, since "die" and "car" are English words.
STOP_WORDS = {
    code: frozenset(words.split())
    for code, words in {
        "en": "a about all also an and any are as at be been by can do does each for from has have "
        "how if in into is it its may must no not of on or other our s shall should such that the "
        "their them these they this those to under we what when where which who whose will with "
        "within without you your",
        "de": "alle als am an auf aus bei beim das dass dem den der deren des die durch ein eine "
        "einem einen einer eines er es fur im in ist mit nach oder sich sie sind sowie uber und "
        "unser unsere unserer vom von vor was wer werden wie wird zu zum zur",
        "fr": "a au aux avec ce ces d dans de des du en est et l la le les leur leurs nos notre ou "
        "par pour qu que qui s sans se ses son sont sur tous un une",
        "es": "a al con de del e el en es la las lo los nuestros o para por que se sin su sus un "
        "una y",
        "it": "a ai al alla che con d da dei del dell della delle degli di e gli i il in l la le "
        "nel o per su un una",
        "nl": "aan bij dat de die een en het in met of om onze op te van voor zijn",
        "pt": "a ao as com da das de do dos e em na no o os ou para por que um uma",
        "pl": "dla do i lub na o od oraz przez sie w z ze",
        "sv": "att av de den det en ett for i med och om pa som till",
        "da": "af at de den det en et for i med og om pa som til",
    }.items()
}
# Languages that write a compound as one word.
COMPOUNDING = frozenset({"de", "nl", "sv", "da", "fi", "et", "hu"})

_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH_PLURAL = re.compile(r"(?<=[^aeiou])ies$|(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$|(?<=\w[^sui])s$")
_ENGLISH_SUFFIXES = frozenset(
    ",e,y,er,or,ing,ed,ied,ion,ation,ication,ment,ist,ian,ance,ence,ity,ure,al,ly,age,ness"
    .split(",")
)  # fmt: skip
_GERMANIC_ENDING = re.compile(r"(?:(?<=\w{3}er)in(?:nen)?|(?<=\w{4})(?:e[mnrs]?|s))$")
_OTHER_ENDING = re.compile(r"(?<=\w{4})(?:[aeiouyαεηιουаеиоя]{1,2}[sxςσ]?|s)$")
# Spellings in which kindred words differ between languages, and between Britain and America.
_RESPELLINGS = (
    (r"ph", "f"), (r"th", "t"), (r"[kq]u?|z", "c"), (r"y", "i"), (r"(?:eu|ou)r", "or"),
    (r"[tc](?:ion|ie|ja)", "cion"), (r"(\w)\1", r"\1"),
)  # fmt: skip


class Word(NamedTuple):
    stem: str
    start: int
    end: int


def words_in(text: str, language: str) -> Iterator[Word]:
    """An abbreviation such as "IT" counts, though it is spelt like a stop word."""
    stop, has_case = STOP_WORDS.get(language, frozenset()), not text.isupper()
    for match in _WORD.finditer(text):
        word = match[0]
        if len(word) > 1 and (folded(word) not in stop or (has_case and word.isupper())):
            yield Word(stem(word, language), *match.span())


def stems(text: str, language: str) -> Stems:
    return tuple(word.stem for word in words_in(text, language))


@lru_cache(maxsize=50_000)
def folded(word: str) -> str:
    letters = unicodedata.normalize("NFD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=50_000)
def stem(word: str, language: str) -> str:
    """Only inflections go: an operator is not an operation."""
    if word[-1] == "s" and len(word) > 2 and word[:-1].isupper():
        return folded(word[:-1])
    if language == "en":
        singular = _ENGLISH_PLURAL.sub(lambda end: "y" * (end[0] == "ies"), folded(word))
        return re.sub(r"(?<=\w{3})iz(?=e|ing|ation)", "is", singular).replace("license", "licence")
    ending = _GERMANIC_ENDING if language in COMPOUNDING else _OTHER_ENDING
    return ending.sub("", folded(word))


@lru_cache(maxsize=50_000)
def respelt(stem: str) -> str:
    for spelling, plain in _RESPELLINGS:
        stem = re.sub(spelling, plain, stem)
    return stem


def are_kin(one: str, other: str, language: str) -> bool:
    """Whether two stems are of one family, as "recruiter" and "recruitment" are."""
    shorter, longer = sorted((one, other), key=len)
    shared = next((i for i, letter in enumerate(shorter) if letter != longer[i]), len(shorter))
    if language != "en":
        return shared >= max(5, len(shorter) - 3, 0.6 * len(longer))
    roots = range(max(4, shared - 3), shared + 1)
    return any({one[root:], other[root:]} <= _ENGLISH_SUFFIXES for root in roots)
