"""The numbers in a text as values, so that "20 million" is "20 000 000" and "twenty million"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from regulations.parallel import cardinals

_TOKEN = re.compile(r"\d{1,3}(?:['’ ]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[^\W\d_]+|[^\s-]")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_UNITS = {
    "minute": r"min|minute[ns]?|minütig\w*",
    "hour": r"h|hrs?|hours?|std|stunden?|stündig\w*|heures?",
    "day": r"days?|(?:kalender|arbeits|werk)?tag(?:e[ns]?|s)?|tägig\w*|jours?",
    "week": r"weeks?|wochen?|wöchig\w*|semaines?",
    "month": r"months?|(?:kalender)?monat(?:e[ns]?|s|ig\w*)?|mois",
    "year": r"years?|(?:kalender)?jahr(?:e[ns]?|s)?|jährig\w*|ans|années?",
    "percent": r"%|percent|prozent",
    "gram": r"g|gram(?:me?)?s?",
    "kilogram": r"kg|kilogram(?:me?)?s?",
    "tonne": r"tonne[ns]?",
    "metre": r"met(?:re|er)[ns]?|mètres?",
    "kilometre": r"km|kilomet(?:re|er)[ns]?|kilomètres?",
}
_UNIT = re.compile("|".join(f"(?P<{name}>{forms})" for name, forms in _UNITS.items()))
_BEFORE_A_UNIT = re.compile(r"further|more|additional|calendar|working|weitere[mnrs]?|autres?")
_CURRENCIES = {"eur", "euro", "euros", "€", "usd", "$", "gbp", "£", "chf"}
# "20 m" is a length or an amount.
_MAYBE_SCALES = {"k": 10**3, "m": 10**6, "md": 10**9}


@dataclass(frozen=True)
class Quantity:
    words: str
    # More than one where it can be read in several ways, as "1.500" can.
    values: frozenset[Decimal]
    is_spelt: bool
    unit: str
    # It is surely an amount, and no date or section number whose parts could be written apart.
    is_amount: bool


def quantities_in(text: str, language: str) -> list[Quantity]:
    """Words and units are read only in the languages that `cardinals` knows."""
    plain = " ".join(text.split())
    plain = re.sub(r"(?i)\b(?:per|pour) cent\b", "%", plain)
    return list(_quantities(plain, language))


def _quantities(text: str, language: str) -> Iterator[Quantity]:
    found = list(_TOKEN.finditer(text))
    tokens, at = [each[0].lower() for each in found], 0
    while at < len(tokens):
        start, is_spelt, scale, ending = at, not tokens[at][0].isdecimal(), 1, ""
        if not is_spelt:
            at += 1
            while at < len(tokens) and (factor := cardinals.scale_of(tokens[at], language)):
                scale, at = scale * factor, at + 1
        elif spelt := cardinals.read(tokens, at, language):
            number, at, ending = spelt
        else:
            at += 1
            continue
        unit, length = _unit([ending] if ending else tokens[at : at + 2], language)
        has_currency = not _CURRENCIES.isdisjoint(tokens[max(start - 1, 0) : at + 1])
        is_amount = bool(unit or has_currency or scale > 1)
        if is_spelt:
            values = {Decimal(number)}
        else:
            values = {each * scale for each in _readings(tokens[start], language, is_amount)}
            maybe = _MAYBE_SCALES.get("".join(tokens[at : at + 1]), 1)
            values |= {each * maybe for each in values}
        end = found[at - 1 + (0 if ending else length)].end()
        words = text[found[start].start() : end]
        yield Quantity(words, frozenset(values), is_spelt, unit, is_amount)


def _unit(tokens: list[str], language: str) -> tuple[str, int]:
    """Its name, and how many of the tokens it takes."""
    for count, token in enumerate(tokens if cardinals.is_known(language) else (), 1):
        if match := _UNIT.fullmatch("ans" if (token, language) == ("an", "fr") else token):
            return match.lastgroup or "", count
        if not _BEFORE_A_UNIT.fullmatch(token):
            break
    return "", 0


def _readings(digits: str, language: str, is_amount: bool) -> set[Decimal]:
    """Empty for what is no number, such as "25.05.2018"."""
    digits = re.sub("['’ ]", "", digits)
    whole, *rest = re.split(r"[.,](?=\d+$)", digits)
    is_decimal = whole.isdecimal() or (
        _GROUPED.fullmatch(whole) and digits[len(whole)] not in whole
    )
    decimal = {Decimal(".".join([re.sub(r"\D", "", whole), *rest]))} if is_decimal else set()
    if not (grouped := _GROUPED.fullmatch(digits)):
        return decimal
    thousands = {Decimal(re.sub(r"\D", "", digits))}
    if not (decimal and is_amount and cardinals.is_known(language)):
        return decimal | thousands
    return decimal if (grouped[1] == ".") == (language == "en") else thousands
