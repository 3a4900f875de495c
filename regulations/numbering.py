"""How provisions, paragraphs and points are numbered."""

import re

OPENING_QUOTES = tuple("‘'“\"„«»‚”’")
BULLETS = frozenset("—–-•·*▪◦")

# What other languages write for the "a" of Article 4a, and so on through the alphabet.
_LATIN_SUFFIXES = (
    "bis ter quater quinquies sexies septies octies nonies decies undecies duodecies terdecies "
    "quaterdecies quinquiesdecies sexiesdecies septiesdecies octiesdecies noviesdecies vicies"
).split()
_SUFFIX_LETTERS = {
    **dict(zip(_LATIN_SUFFIXES, "abcdefghijklmnopqrs", strict=True)),
    **dict(zip("α β γ δ ε στ ζ η θ ι".split(), "abcdefghij", strict=True)),
    **dict(zip("абвгдежзик", "abcdefghij", strict=True)),
    **{"quáter": "c", "novies": "h", "er": "", "º": "", "ᵉʳ": ""},
}
LATIN_SUFFIX = "|".join([*reversed(_LATIN_SUFFIXES), "quáter", "novies"])

# The ".o" of the Portuguese "Artigo 4.o-A" is no suffix.
_ARTICLE_NUMBER = re.compile(
    rf"(\d+)(?:\.[oº°ᵒ])?(?:[ -]?({LATIN_SUFFIX})\b|(?:[ -]?|\.(?=[a-h]$))([^\W\d_]{{1,2}})\b)?",
    re.IGNORECASE,
)
_ANNEX_NUMBER = re.compile(
    rf"(?<!\w)([IVXLC]+?|\d+|[A-Z])(?:[ -]?({LATIN_SUFFIX})|([a-hj-uwyz]))?(?!\w)", re.IGNORECASE
)
# "ANNEX IV.1", "ANNEX II A"
_DIVIDED_ANNEX = re.compile(r"(?<!\w)([IVX]{1,6})(?:(\.\d{1,2})|[ .-]([A-H]))$", re.IGNORECASE)
# Greek and Bulgarian texts type Roman numerals in their own alphabets.
LOOKALIKES = str.maketrans("ΙΧІХιχіх", "IXIXixix")
LABEL = rf"""(?: \d{{1,3}}[a-z]{{0,2}}(?:\.\d{{1,3}}[a-z]?){{0,8}}\.     # 1.   4a.   4.2.
    | \d{{1,3}}[ -](?:{LATIN_SUFFIX})\.                                 # 1 bis.
    | \d{{1,3}}(?:\.\d{{1,3}}){{1,8}}                                   # 4.2
    | \(?(?:\d{{1,3}}[a-z]{{0,2}}|[^\W\d_]{{1,2}}|[ivxl]{{1,7}}[a-h]?)\)  # (1)  (a)  a)  (iii)
    | (?:[a-z]|[ivx]{{1,6}})\. | \d{{1,3}}°                             # a.   IV.   1°
    | [{re.escape("".join(sorted(BULLETS)))}]
    )"""
_LABEL = re.compile(rf"{LABEL}(?=\s|$)", re.VERBOSE | re.IGNORECASE)
_LABEL_AGAINST_TEXT = re.compile(
    r"""^(?: \((?:\d{1,3}[A-Za-z]{0,2}|[ivx]{2,5}|(?!s\)he)[a-z])\) (?=[^\W\d_]\S|[AI]\ |a\ |[“‘„«])
           | \d{1,3}[a-z]?(?:\.\d{1,3}){0,8}\. (?=[A-ZÀ-Þ](?:[a-zß-ÿ’']|\ [a-z]))
           | \d{1,3}[A-Z]{0,2}? (?=[A-Z][a-z]{3})                          # 1Overview
           | [IVX]{1,5}\. (?=-[^\W\d_])                                    # I.-Le
           | [—•] (?=[^\W\d_])
    )""",
    re.VERBOSE,
)
_PART_HEADING = re.compile(r"([^\W\d_]{4,}) ([A-ZΑ-ΩА-Я]|[IVXΙΧІХ]+|\d{1,2})(?=$|[.:—–]| [—–-])")
_ROMAN = re.compile("(?=.)C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
_ROMAN_PARTS = {
    "m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40,
    "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1,
}  # fmt: skip


def leading_label(text: str) -> str:
    match = _LABEL.match(text)
    return match[0] if match else ""


def with_label_apart(text: str) -> str:
    """Where only the layout parted a label from its words, a copy has "(a)the words"."""
    match = _LABEL_AGAINST_TEXT.match(text)
    return f"{match[0]} {text[match.end() :]}" if match else text


def unquoted(text: str) -> str:
    """Without the quotation mark that opens words taken from another act."""
    return text.lstrip("".join(OPENING_QUOTES))


def bare(label: str) -> str:
    """A label without its punctuation: "a" for "(a)". Bullets have no name."""
    return "" if label in BULLETS else label.strip("().° ")


def article_number(heading: str) -> str | None:
    """The same in every language: "4a" for "Article 4 bis" and "Άρθρο 4α"."""
    match = _ARTICLE_NUMBER.search(heading)
    return match[1][:12] + _suffix(match[2] or match[3]) if match else None


def annex_number(heading: str) -> str | None:
    latin = heading.translate(LOOKALIKES)
    if divided := _DIVIDED_ANNEX.search(latin):
        return divided[1].upper() + (divided[2] or divided[3].lower())
    match = _ANNEX_NUMBER.search(latin)
    return match[1][:12].upper() + _suffix(match[2] or match[3]) if match else None


def _suffix(written: str | None) -> str:
    lower = (written or "").lower()
    return _SUFFIX_LETTERS.get(lower, lower)


def part_name(heading: str) -> str | None:
    """ "Section A" for the heading "SECTION A — Information to be submitted"."""
    match = _PART_HEADING.match(heading)
    return f"{match[1][:30].capitalize()} {match[2][:12]}" if match else None


def roman_numeral(count: int) -> str:
    """In lower case."""
    text = ""
    for letters, worth in _ROMAN_PARTS.items():
        times, count = divmod(count, worth)
        text += letters * times
    return text


def roman_value(numeral: str) -> int | None:
    if not _ROMAN.fullmatch(numeral.upper()):
        return None
    values = [_ROMAN_PARTS[digit.lower()] for digit in numeral.upper()]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))


def position(number: str | None) -> int | None:
    """Where a number falls in its sequence: 4 for "4", "4a" and "IV"."""
    if number and (digits := re.fullmatch(r"(\d{1,9})[a-zA-Z]*", number)):
        return int(digits[1])
    if number and (roman := re.fullmatch(r"([IVXL]+)(?:[a-z]|\.\d+)?", number)):
        return roman_value(roman[1])
    return None
