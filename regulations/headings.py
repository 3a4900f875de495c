"""Reads a line as the heading of an article, a division or an annex, in the EU's 24 languages."""

import re
from typing import NamedTuple

from regulations import numbering

_ARTICLE_WORDS = (
    r"article|artikk?el|art[ií]culo|articolo|artigo|articolul|artykuł|artikolu|airteagal|článek"
    r"|článok|članak|člen|член|чл\.|[άα]ρθρο|art\.?|čl\."
)
_ARTICLE_WORDS_AFTER = "cikk|artikla|pants|straipsnis|člen"
_FIRST = "premier|primero|primo|primeiro|πρώτο|one"
_SPANISH_UNITS = "primero segundo tercero cuarto quinto sexto séptimo octavo noveno".split()
# Spanish laws write their articles' numbers out, as ordinals and from ten on also as cardinals.
_NUMBERS_IN_WORDS = {
    **dict.fromkeys(_FIRST.split("|"), 1),
    **{word: n for n, word in enumerate([*_SPANISH_UNITS, "décimo", "undécimo", "duodécimo"], 1)},
    **{f"decimo{word}": n for n, word in enumerate(_SPANISH_UNITS, 11)},
    **{word: n for n, word in enumerate("diez once doce trece catorce quince".split(), 10)},
    **{"dieciséis": 16, "diecisiete": 17, "dieciocho": 18, "diecinueve": 19, "veinte": 20},
}
_SOLE = "sole|single|unique|[úu]nico|unic|einziger|enig|enda|eneste"
_SECTION_NOUNS = {
    "section": "Section", "sec.": "Section", "regulation": "Regulation", "rule": "Rule",
    "clause": "Clause",
}  # fmt: skip
_DIVISION_WORDS = (
    "chapter|kapitel|chapitre|cap[ií]tulo|capo|capitolul|hoofdstuk|luku|rozdział|kapitola|hlava"
    "|poglavje|poglavlje|fejezet|глава|κεφ[αά]λαιο|peatükk|nodaļa|skyrius|kapitolu|caibidil|kap"
    "|title|titel|titre|t[ií]tulo|titolo|titlul|osasto|avdelning|afsnit|tytuł|naslov|glava|cím"
    "|дял|τ[ιί]τλος|jaotis|sadaļa|titolu|teideal|dział"
    "|part|teil|partie|parte|partea|deel|del|osa|część|část|časť|dio|rész|част|μ[εέ]ρος|daļa"
    "|dalis|parti|cuid|book|buch|livre|libro"
    "|section|abschnitt|secci[oó]n|sezione|sec[cç]?[çc][aã]o|sec[tţț]iunea|afdeling|avsnitt|jakso"
    "|sekcja|oddział|oddíl|oddiel|oddelek|odjeljak|szakasz|раздел|τμ[ηή]μα|jagu|iedaļa|skirsnis"
    "|taqsima|roinn|subpart|subchapter|subtitle|subsection|unterabschnitt|sous-section|division"
)
_ANNEX_NOUNS = {
    "Annex": (
        "annex|annexe|anhang|anlage|anexo|anex[aă]|allegato|anness|bijlage|bilag|bilaga|liite|lisa"
        "|pielikums|priedas|priloga|prilog|príloha|příloha|załącznik|melléklet|iarscríbhinn"
        "|приложение|παρ[αά]ρτημα"
    ),
    "Appendix": "appendix|appendice|ap[eé]ndice|apêndice|aanhangsel|dodatek|tillägg|lisäys",
    "Schedule": "schedule|sceideal",
    "Supplement": "supplement",
}
_ANNEX_WORDS = "|".join(_ANNEX_NOUNS.values())
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_NUMBER_WORDS = "one two three four five six seven eight nine ten".split()

_SUFFIX = (
    rf"(?:[ -]?(?:{numbering.LATIN_SUFFIX})|-?[^\W\d_]{{1,2}}| [a-h](?=$|\.| artikla)|\.[a-h]$)?"
)
_COUNT = rf"(?:\d{{1,3}}|[IVXLΙΧІХ]{{1,8}}){_SUFFIX}"
# What parts a number from the words after it. A bracket that touches the number cites a paragraph.
_REST = r"(?:\.?$|(?P<mark>\.? ?(?:[—–:]|- |--)|\.(?!\d)| )\s*(?P<rest>.*))"


def _heading(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?P<name>{pattern}){_REST}", re.IGNORECASE)


_ARTICLE = _heading(
    rf"(?:{_ARTICLE_WORDS}) ?(?:(?P<code>[LRD]\.? ?\d{{1,5}}(?:-\d{{1,4}})+"
    rf"|\d{{1,4}}(?:[.:-]\d{{1,4}})+(?-i:[a-z]{{1,2}})?)|\d{{1,4}}(?:\.[oº°ᵒ]|°)?{_SUFFIX}"
    rf"|(?<= )(?:(?P<word>{'|'.join(_NUMBERS_IN_WORDS)}){_SUFFIX}"
    rf"|(?P<roman>[IVXL]{{1,8}})|{_SOLE}))"
    rf"|\d{{1,4}}{_SUFFIX}\.? ?(?:{_ARTICLE_WORDS_AFTER})|(?:{_SOLE}) (?:{_ARTICLE_WORDS})"
)
_CODE_NUMBER = r"\d{1,5}[a-z]{0,2}(?:[.–-]\d{1,5}(?:(?:\([a-z\d]+\))+-\d+)?[a-z]{0,3}){0,5}"
_SECTION_SIGN = _heading(
    rf"(?:\(XXXX\) )?§(?P<several>§)? ?(?P<number>{_CODE_NUMBER})"
    rf"(?:(?: ?[—–-] ?| to | through | bis |(?(several) (?:und|u\.) |(?!))){_CODE_NUMBER})?"
    r"|(?P<before>\d{1,4} ?[a-z]?)\.? ?§"
)
_NAMED_SECTION = _heading(
    rf"(?P<noun>{'|'.join(map(re.escape, _SECTION_NOUNS))}) (?P<number>{_CODE_NUMBER})"
)
# "1798.100. Duties", as the codes of some US states number their sections.
_CODE_SECTION = _heading(r"(?P<number>\d{4,5}(?:\.\d{1,3}){1,2})(?=\.)")
_SUPPLEMENTARY = _heading(
    r"disposici[oó]n (?:adicional|transitoria|derogatoria|final)(?: [^\W\d_]+){0,3}?(?=$|\.)"
    "|övergångsbestämmelser$"
)
_DIVISION = _heading(
    rf"(?P<word>{_DIVISION_WORDS}) (?:\d{{4}}|\d\d?\.ª|{_COUNT}|[A-Z]{{1,2}}"
    rf"|{'|'.join(_NUMBER_WORDS)}|{_FIRST}|preliminar|(?-i:[Α-ΩА-Я]))"
    rf"|(?:{_COUNT}\.?|\w{{3,9}}te[rs]) (?P<word_after>{_DIVISION_WORDS})"
)
_ANNEX = _heading(
    rf"(?:(?:the )?(?P<ordinal>{'|'.join(_ORDINALS)}) |(?P<before>{_COUNT})\.? |the )?"
    rf"(?P<word>{_ANNEX_WORDS})"
    rf"(?: (?:n[or°º]\.? ?|č\. ?|№ ?)?"
    rf"(?P<number>[IVX]{{1,6}}\.(?:\d\d?|[A-H])$|{_COUNT}|[A-Z](?:-?\d+)?))?"
    r"(?P<parent> (?:to|of) (?:(?:sub)?part|§) ?[\w.]*\w(?: of part \d+)?)?"
)


class Heading(NamedTuple):
    # As printed: "Artikel 4a", "Appendix A to Part 97".
    name: str
    number: str | None
    noun: str
    # The words after it, and whether more than a space stands before them.
    rest: str
    is_set_off: bool


def article(line: str) -> Heading | None:
    if not (match := _ARTICLE.match(line)):
        return None
    written = re.sub(r"^([lrd])[. ]*", lambda code: code[1].upper(), (match["code"] or "").lower())
    in_digits = match["name"]
    if word := match["word"]:
        in_digits = in_digits.replace(word, str(_NUMBERS_IN_WORDS.get(word.lower(), 1)))
    number = written or (match["roman"] or "").upper() or numbering.article_number(in_digits)
    return _from(match, number, "Article")


def section_sign(line: str) -> Heading | None:
    if not (match := _SECTION_SIGN.match(line) or _CODE_SECTION.match(line)):
        return None
    number = match["number"] or match["before"].replace(" ", "")
    # A range of reserved sections has the number of its first.
    first = re.sub(r"-\d+\.\d+$", "", number.replace("–", "-"))
    return _from(match, first.lower(), "§")


def named_section(line: str) -> Heading | None:
    match = _NAMED_SECTION.match(line)
    noun = match and _SECTION_NOUNS.get(match["noun"].lower())
    return _from(match, match["number"].upper(), noun) if match and noun else None


def supplementary(line: str) -> Heading | None:
    """A provision that follows the articles, with a name in place of a number."""
    match = _SUPPLEMENTARY.match(line)
    return match and _from(match, None, match["name"])


def division(line: str) -> Heading | None:
    """Its noun is the word that it uses, such as "kapitel"."""
    match = _DIVISION.match(line)
    return match and _from(match, None, (match["word"] or match["word_after"]).casefold())


def annex(line: str) -> Heading | None:
    if not (match := _ANNEX.match(line)):
        return None
    noun = next(n for n, words in _ANNEX_NOUNS.items() if re.fullmatch(words, match["word"], re.I))
    number = None
    if written := match["number"] or match["before"]:
        is_lettered = re.fullmatch(r"[A-Z](?:-?\d+)?", written, re.IGNORECASE)
        number = written.upper() if is_lettered else numbering.annex_number(written) or written
    elif match["ordinal"] and match["ordinal"].lower() in _ORDINALS:
        number = str(_ORDINALS.index(match["ordinal"].lower()) + 1)
    return _from(match, number, noun)


def provision(line: str) -> Heading | None:
    return article(line) or section_sign(line) or named_section(line)


def any_kind(line: str) -> Heading | None:
    return provision(line) or division(line) or annex(line)


def is_captioned(heading: Heading) -> bool:
    """ "§ 97.1 Purpose" and "Subpart A—General" are no citations, wherever they stand."""
    is_of_a_code = heading.noun == "§" and "." in (heading.number or "")
    is_dashed = heading.is_set_off and heading.name.startswith(("Subpart", "PART"))
    has_caption = heading.rest[:1].isupper() or heading.rest.startswith("[")
    return has_caption and (is_dashed or (is_of_a_code and not heading.is_set_off))


def _from(match: re.Match[str], number: str | None, noun: str) -> Heading:
    is_set_off = bool((match["mark"] or "").strip())
    return Heading(match["name"], number, noun, match["rest"] or "", is_set_off)
