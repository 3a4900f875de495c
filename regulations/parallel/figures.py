"""The figures in a text, which a translation keeps whatever its language."""

import re
from dataclasses import dataclass

from regulations.parallel import number_words

_NUMBER = re.compile(r"\d{1,3}(?:[.,'’ \u00a0\u202f\u2009]\d{3})+(?!\d)|\d+")
_PLACES = r"(?<!\d)\d+(?:\.?[ºo°a-z]\b| ?\(\w+\))*\.?"
_LIST = rf"{_PLACES}(?:(?:, | ?[-–] ?| [^\W\d]{{1,4}} ){_PLACES})*"
# A number that names an article, a paragraph or a point, or that marks a footnote.
_REFERENCE = re.compile(
    rf"""(?:§|\b(?:art(?:[iíy]\w+|t?\.)|[cč]l[áae]n\w*|čl\.|airteag\w+|[άα]ρθρ\w+|чл\w*\.?
        |\w*para(?:gra\w+)?|παρ[άα]γρ\w+|параграф\w*|\w*abs(?:\.|[aä]tz\w*)|apartados?|comm[ai]
        |lid|leden|stk\.|ust\.|ods\w*\.?|stav[ack]\w*|alin\w+|lõi[gk]\w+|mh?ír|sections?|points?
        |punt\w+|pu?n?kt\w*|nummern?|n\.?[ºo°]s?))\ ?\(?{_LIST.replace(" ", "[ ]")}
    | {_LIST.replace(" ", "[ ]")}\)?\ (?:artikla|straipsn|cikk|pant|koh[dt]|dal[iyį]|bekezd|punkt)
    | \(\d{{1,3}}\)""",
    re.IGNORECASE | re.VERBOSE,
)
_PERIOD = re.compile(
    r"(?<!\S)(\S+) (?:(?:hour|day|week|month|year|heure|jour|semaine|an)s?"
    r"|(?:hora|d[ií]a|semana|a[ñn]o)s?"
    r"|(?:stunde|tag|woche|monat|jahr)(?:e?[ns]?)|mois|mes(?:es|[ei])?|mês|or[ae]|giorn[oi]"
    r"|settiman[ae]|ann[oi]|uur|dag(?:en)?|weken|maand(?:en)?|jaar)\b"
)
# Below these, a figure that one text lacks may be there in words that are not known here.
_SPELT_IN_KNOWN_WORDS, _SPELT_IN_OTHER_WORDS = 5, 101


@dataclass(frozen=True)
class Figures:
    language: str
    digits: frozenset[int]
    words: frozenset[int]
    # Official texts of one date do differ in these, by misprint, and lay down the same rule.
    references: frozenset[int]
    # Of hours, days and so on. Only here is the word for 1 no mere article.
    periods: frozenset[int]

    @property
    def in_any_form(self) -> frozenset[int]:
        return self.digits | self.words | self.references

    def not_in(self, other: "Figures") -> list[int]:
        """Those written in digits here, which the other text has in no form."""
        return sorted(self.digits - other.in_any_form)


def figures_in(text: str, language: str) -> Figures:
    references = _numbers(" ; ".join(_REFERENCE.findall(text)))
    digits = _numbers(without_references(text))
    counts = " ; ".join(_PERIOD.findall(text.lower()))
    periods = _numbers(counts) | number_words.numbers_in(counts, language)
    return Figures(language, digits, number_words.numbers_in(text, language), references, periods)


def without_references(text: str) -> str:
    return _REFERENCE.sub(" ; ", text)


def conflict(ours: Figures, theirs: Figures) -> tuple[list[int], list[int]] | None:
    """The figures that each text alone has, if that is more than a matter of drafting."""
    only = ours.not_in(theirs), theirs.not_in(ours)
    if all(only) or _is_too_large(only[0], theirs) or _is_too_large(only[1], ours):
        return only
    if not (number_words.is_known(ours.language) and number_words.is_known(theirs.language)):
        return None
    spelt = _alone(ours, theirs), _alone(theirs, ours)
    has_another_period = ours.periods.intersection(spelt[0]) or theirs.periods.intersection(
        spelt[1]
    )
    is_changed = all(spelt) or (has_another_period and ours.periods and theirs.periods)
    is_compound = any(value >= 20 for value in ours.words | theirs.words)
    return spelt if is_changed and not (is_compound and any(only)) else None


def cite_otherwise(ours: Figures, theirs: Figures) -> bool:
    return bool(ours.references - theirs.in_any_form and theirs.references - ours.in_any_form)


def _numbers(text: str) -> frozenset[int]:
    return frozenset(int(re.sub(r"\D", "", number)[:30]) for number in _NUMBER.findall(text))


def _alone(ours: Figures, theirs: Figures) -> list[int]:
    return sorted((ours.digits | (ours.words - {1})) - theirs.in_any_form)


def _is_too_large(missing: list[int], there: Figures) -> bool:
    is_read = number_words.is_known(there.language) and all(value < 20 for value in there.words)
    least = _SPELT_IN_KNOWN_WORDS if is_read else _SPELT_IN_OTHER_WORDS
    return any(value >= least for value in missing)
