"""Numbers that are written in words."""

import re
from functools import cache

_VALUES = (*range(1, 21), *range(30, 101, 10))
# In the order of those values. After a slash come other forms, and the ordinals that one language
# writes as a word and another as a digit: "first subparagraph" is "Unterabsatz 1".
_WORDS = {
    "en": "one/first/once two/second/twice three/third four five/fifth six seven eight/eighth "
    "nine/ninth ten eleven twelve/twelfth thirteen fourteen fifteen sixteen seventeen eighteen "
    "nineteen twenty/twentieth thirty/thirtieth forty fifty sixty seventy eighty ninety hundred",
    "de": "ein/erste zwei drei/dritte vier fünf sechs sieben/siebte acht neun zehn elf zwölf "
    "dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig vierzig "
    "fünfzig sechzig siebzig achtzig neunzig hundert",
    "fr": "une?/premier/première deux/seconde? trois/tiers quatre/quatrième cinq/cinquième six "
    "sept huit neuf dix onze douze treize quatorze quinze/quinzième seize dix-sept dix-huit "
    "dix-neuf vingt trente/trentième quarante cinquante soixante soixante-dix quatre-vingts? "
    "quatre-vingt-dix cent",
    "es": "un[oa]?/primer[oa]? dos/segund[oa] tres/tercer[oa]? cuatro/cuart[oa] cinco seis siete "
    "ocho nueve diez once doce trece catorce quince dieciséis diecisiete dieciocho diecinueve "
    r"veint\w+/vigésimo treinta cuarenta cincuenta sesenta setenta ochenta noventa cien",
    "it": "un[oa]?/prim[oa] due/second[oa] tre/terz[oa] quattro/quart[oa] cinque sei sette otto "
    "nove dieci undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove "
    r"vent\w+ trent\w+ quarant\w+ cinquant\w+ sessant\w+ settant\w+ ottant\w+ novant\w+ cento",
    "nl": "een/één/eerste twee drie/derde vier vijf zes zeven acht negen tien elf twaalf dertien "
    "veertien vijftien zestien zeventien achttien negentien twintig dertig veertig vijftig zestig "
    "zeventig tachtig negentig honderd",
    "pt": "uma?/primeir[oa] dois/duas/segund[oa] três/terceir[oa] quatro cinco seis sete oito nove "
    "dez onze doze treze catorze quinze dezasseis dezassete dezoito dezanove vinte/vigésimo "
    "trinta quarenta cinquenta sessenta setenta oitenta noventa cem",
}
# What may stand before and after one in the same word: "zweiundsiebzig", "sechsmonatige".
_AFFIXES = {
    "en": ("", "th"),
    "de": (r"\w+und", r"s?t?e?[mnrs]?|(?:mal|monat|jähr|wöch|täg|stünd)\w*"),
    "fr": ("", "ième"),
    "nl": (r"\w+[eë]n(?=\w+tig)", "de|ste"),
}


def is_known(language: str) -> bool:
    return language in _WORDS


def numbers_in(text: str, language: str) -> frozenset[int]:
    """Of a compound such as "seventy-two", some or all of the parts."""
    found = _pattern(language).finditer(text.lower()) if is_known(language) else ()
    return frozenset(_VALUES[-(match.lastindex or 1)] for match in found)


@cache
def _pattern(language: str) -> re.Pattern[str]:
    # The largest first, so that "dix-huit" is not read as "dix".
    groups = (f"({forms.replace('/', '|')})" for forms in reversed(_WORDS[language].split()))
    before, after = _AFFIXES.get(language, ("", ""))
    return re.compile(rf"\b(?:{before})?(?:{'|'.join(groups)})(?:{after})?\b")
