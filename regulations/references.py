"""Finds the provisions of the same act that a text cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from regulations import numbering

# With any ending, since most of these languages inflect them.
_ARTICLE_WORDS = (
    r"(?:article|artikk?el|art[ií]culo|articol|artigo|artikl|artykuł|artikolu|airteaga|člán|član|člen"
    r"|член|άρθρ)\w{0,4}|arts?\.?|čl\.|чл\."
)
_ANNEX_WORDS = (
    r"(?:anne[xs]|anh[aä]ng|anex|allegat|bijlage|bilag|liit[et]|prilo[gz]|p[rř]íloh|załącznik"
    r"|приложени|παρ[αά]ρτ[ηή]μα)\w{0,4}"
)
# What each word cites, by the first word of its label.
_NOUNS = {
    _ARTICLE_WORDS: "Article", "§§?|secs?\\.": "§", "sections?": "Section", "rules?": "Rule",
    "regulations?": "Regulation", "clauses?": "Clause",
}  # fmt: skip
_ANNEX_NOUNS = {
    _ANNEX_WORDS: "Annex", "schedules?": "Schedule", "appendi(?:x|ces)": "Appendix",
    "anlagen?": "Annex",
}  # fmt: skip
_JOINERS = r"and|or|und|oder|et|ou|y|o|e|en|of"
_RANGE_WORDS = r"to|through|bis|à|a|tot en met"
_ARTICLE = (
    rf"\d{{1,4}}(?:\.\d{{1,5}})?(?:[a-zA-Z]{{1,2}}| (?:{numbering.LATIN_SUFFIX})(?! \d))?"
    r"\b(?![/.]\d)(?:\(\w{1,4}\))*"
)
_ANNEX = r"(?:[IVXL]+[a-z]?|\d{1,2}|[A-H])\b"
# "(1) and (2)", ", point (a)" or "Absatz 2" between a number and what follows.
_SUBDIVISIONS = (
    r"(?:(?:,| and| or| to)? \(\w{1,4}\)|,? (?:first |second |third )?"
    r"(?:points?|(?:sub)?paragraphs?|paragraphe|Absatz|Buchstabe|Nummer)(?: \(?\w{1,3}\b\)?)??)*"
)
_CITATION = re.compile(
    rf"(?<!\w)(?:(?P<noun>(?i:{'|'.join(_NOUNS)}))(?:(?<=§) ?| )(?P<articles>{_ARTICLE}"
    rf"(?:(?:(?:,|,? (?:{_JOINERS}|{_RANGE_WORDS})) | ?[–-] ?){_ARTICLE}"
    r"(?! (?:days|months|years)))*)"
    rf"|(?P<annex_noun>(?i:{'|'.join(_ANNEX_NOUNS)})) (?P<annexes>{_ANNEX}"
    rf"(?:(?:,| (?:{_JOINERS}|{_RANGE_WORDS})) {_ANNEX})*))"
)
# Finnish, Hungarian, Latvian and Lithuanian put the number first: "6. cikk".
_NUMBER_FIRST = re.compile(r"\b(\d{1,3}[a-z]?)\.? (?:artikla|cikk|pant|straipsn)")
_OF_ANOTHER_ACT = re.compile(
    rf"{_SUBDIVISIONS}(?: \([^()]{{5,120}}\))?,? (?:(?:of|to|der|des|du|de la|del|della) "
    r"(?:the Annex to )?(?:that |the )?(?:Commission |Council )?(?:Implementing |Delegated )?"
    r"(?:(?i:regulation|directive|decision|charter|treaty|protocol|verordnung|richtlinie|règlement"
    r"|recommendation|reglamento|directiva|regolamento|direttiva|Pub\. ?L|Public Law)"
    r"|(?<=the |hat )(?:[A-Z\d(][\w()’,]* (?:and |of |etc\. )?){0,9}"
    r"(?:Act|Order|Regulations|Convention)"
    r"|(?<=des )(?:[A-ZÄÖÜ]\w+ ){0,3}\w*[gG]esetz\w*)|TFEU|TEU|AEUV|thereof)\b"
)
_DIVISION = re.compile(
    r"\b(?i:chapters?|kapitel|chapitres?) ([IVX]+\b(?:(?:,| and| und| et) [IVX]+\b)*)"
)
_DIVISION_NUMBER = r"(?:[IVX]+|\d{1,4}|[A-Z])\b"
_OTHER_DIVISION = re.compile(
    rf"\b(?P<noun>(?i:(?:sub)?part|title|chapter))[sS]? (?P<numbers>{_DIVISION_NUMBER}"
    rf"(?>(?:(?:,|,? and|,? or) {_DIVISION_NUMBER})*))"
    r"(?! (?:of|to) (?:that |this )?(?:Annex|Schedule))"
)
_PARAGRAPHS = re.compile(r"(?i:paragraphs?|points?|Absatz|No) \d+(?:(?:,| and| or| to) \d+)*")
_LONGEST_RANGE = 60


@dataclass(frozen=True)
class Reference:
    label: str
    # As narrow as the text makes it: "Article 6(1)", or just the label.
    pinpoint: str
    # One of a span such as "Articles 102 to 109", which the text does not single out.
    in_range: bool = False


def references_in(text: str) -> Iterator[Reference]:
    for match in _CITATION.finditer(text):
        if _OF_ANOTHER_ACT.match(text, match.end()):
            continue
        if match["annexes"]:
            noun = _noun(match["annex_noun"], _ANNEX_NOUNS)
            labels = (f"{noun} {number}" for number in re.findall(rf"\b{_ANNEX}", match["annexes"]))
            yield from (Reference(label, label) for label in labels)
        else:
            yield from _listed(_noun(match["noun"], _NOUNS), match["articles"])
    labels = (f"Article {number}" for number in _NUMBER_FIRST.findall(text))
    yield from (Reference(label, label) for label in labels)


def _noun(word: str, nouns: dict[str, str]) -> str:
    return next(noun for words, noun in nouns.items() if re.fullmatch(words, word, re.IGNORECASE))


def _listed(noun: str, numbers: str) -> Iterator[Reference]:
    before = 0
    for item in re.finditer(rf"(\b(?:{_RANGE_WORDS}) |[–-] ?)?({_ARTICLE})", numbers):
        written, bracket, points = item[2].partition("(")
        number = numbering.article_number(written) if " " in written else written
        place = numbering.position(number) or 0
        if item[1] and place - before <= _LONGEST_RANGE:
            labels = (f"{noun} {between}" for between in range(before + 1, place))
            yield from (Reference(label, label, in_range=True) for label in labels)
        # The Code of Federal Regulations also spells its sign out: "section 164.502".
        label = (
            f"§ {number}"
            if noun == "Section" and re.search(r"\d\d\.", written)
            else f"{noun} {number}"
        )
        yield Reference(label, f"{label}{bracket}{points}")
        before = place


def chapters_in(text: str) -> set[str]:
    return {
        number for match in _DIVISION.finditer(text) for number in re.findall("[IVX]+", match[1])
    }


def divisions_in(text: str) -> set[str]:
    """Such as "Part 2" and "Subpart B"."""
    return {
        f"{match['noun'].capitalize()} {number}"
        for match in _OTHER_DIVISION.finditer(text)
        if not _OF_ANOTHER_ACT.match(text, match.end())
        for number in re.findall(rf"\b{_DIVISION_NUMBER}", match["numbers"])
    }


def without_citations(text: str) -> str:
    """Of any act's provisions, divisions and paragraphs."""
    for citation in (_CITATION, _OTHER_DIVISION, _PARAGRAPHS):
        text = citation.sub("", text)
    return text
