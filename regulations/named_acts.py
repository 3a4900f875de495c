"""Finds the acts that a text names, each with a key that is the same in every language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# The start of the word for each kind of EU act.
_EU_KINDS = {
    "regulation": "regulation|verordnung|règlement|reglamento|regolament|regulament|verordening"
    "|rozporządze|förordning|forordning|nařízení|nariaden|uredb|asetu[sk]|регламент|κανονισμ",
    "directive": "directiv|richtlinie|direttiv|diretiv|richtlijn|dyrektyw|direktiv|směrnic|smernic"
    "|директив|οδηγί",
    "decision": "d[eé]cisi[oó]n|decisão|decizi|beschl[uü]ss|entscheidung|besluit|beschikking"
    "|decyzj|beslut|afgørelse|rozhodnut|решени|απόφασ",
    "joint action": "joint action|gemeinsamen? maßnahme|actions? commune",
}
_QUALIFIER = r"(?:(?:Commission|Council|Implementing|Delegated|Delegierten?|Framework) ){0,2}"
_EU_NUMBER = (
    r"(?:\([^\W\d]{2,7}(?:, ?\w{2,7})?\) ?)?(?:(?:No|Nr|nr|n|č)\.? ?[°ºo]? ?)?"
    r"\d{1,4}/\d{1,4}(?:/[^\W\d]{2,7})?(?![\d/])"
)
_EU_ACTS = re.compile(
    rf"(?<!\w)(?P<kind>{_QUALIFIER}(?i:(?:durchführungs|rahmen|uitvoerings)?"
    rf"(?:{'|'.join(_EU_KINDS.values())})\w{{0,4}})"
    r"(?: (?:déléguée?s?|d['’]exécution|delegad[oa]|delegato|de ejecución|di esecuzione))?) "
    rf"(?P<numbers>{_EU_NUMBER}(?:(?:,|,? (?:and|or|und|oder|et|ou|y|e|en)) {_EU_NUMBER}){{0,30}})"
)
_PARTS = r"\d{1,4}(?:(?:,|,? and|,? or) \d{1,4}(?!\d| CFR| U\.)){0,12}"
_CFR = re.compile(
    rf"\b(?P<title>\d{{1,2}}) C\.?F\.?R\.?,? (?:[Pp]arts? (?P<parts>{_PARTS})"
    r"|(?:§§? ?)?(?P<part>\d{1,4})(?:\.\d+)?)"
)
_CFR_NEARBY = re.compile(
    rf"(?:\b[Pp]arts? (?P<parts>{_PARTS})|§§? ?(?P<part>\d{{1,4}})\.\d+(?:\(\w{{1,4}}\)){{0,5}})"
    r",? of (?:this (?:chapter|subchapter|title|subtitle)|the FCC [Rr]ules)"
)
_WORD = r"(?:[A-Z][\w’'-]*,?|\([A-Z][\w ,]{1,50}\))"
_BY_NAME = re.compile(
    r"\b\d{1,2} U\.?S\.?C\.?(?: §§?)? ?\d+[a-z]*"
    r"|\b(?:Public Law|Pub\. ?L\.)(?: No\.)? \d+[-–]\d+"
    rf"|(?<=\b[Tt]he )(?:\d{{4}} |(?:{_WORD} (?:(?:and|of|for|in|on|etc\.) ){{0,2}}){{1,12}}?)"
    r"(?:Act|Order|Regulations|Convention)\b(?:,? (?:of )?(?:1[89]|20)\d\d)?"
    r"|(?<=\d of )the Act\b"
    r"|\b[A-ZÄÖÜ][a-zäöüß]{3,60}gesetz(?:buch)?(?=(?:es|s)?\b)"
    r"|\b(?i:loi|décret|ordonnance) n[°ºo] ?\d{2,4}-\d{1,4}"
    r"|\bcode (?:pénal|civil|du travail|de commerce|de procédure \w+|de la santé publique)"
)
_SHORT_NAME = re.compile(r"[“‘\"]the (\d{4} (?:Act|Order|Regulations))[”’\"] means (the .{5,160})")
# From this year, the EU numbers all kinds of act in one series.
_ONE_SERIES = 2015


@dataclass(frozen=True)
class NamedAct:
    name: str
    key: str
    start: int
    end: int


def acts_named_in(text: str, cfr_title: str = "") -> list[NamedAct]:
    """`cfr_title` is that of the text itself, for "part 2 of this chapter"."""
    found = [*_eu_acts(text), *_cfr_parts(text, cfr_title)]
    for match in _BY_NAME.finditer(text):
        found.append(NamedAct(match[0], key_of_name(match[0]), *match.span()))
    return sorted(found, key=lambda act: act.start)


def key_of_name(name: str) -> str:
    return " ".join(
        word for word in re.findall(r"\w+", name.casefold()) if word not in ("the", "of")
    )


def cfr_title_of(identifier: str) -> str:
    match = _CFR.search(identifier)
    return match["title"] if match else ""


def short_names_in(text: str) -> dict[str, NamedAct]:
    """By key, the act that a name such as "the 1990 Act" is defined to mean."""
    meanings = ((match[1], acts_named_in(match[2])) for match in _SHORT_NAME.finditer(text))
    return {key_of_name(name): acts[0] for name, acts in meanings if acts}


def _eu_acts(text: str) -> Iterator[NamedAct]:
    for match in _EU_ACTS.finditer(text):
        words = match["kind"]
        kind = next(kind for kind, stems in _EU_KINDS.items() if re.search(stems, words, re.I))
        numbers = re.findall(_EU_NUMBER, match["numbers"])
        if len(numbers) > 1:
            words = re.sub(r"(?<=ung)en\b|(?<=linie)n\b|(?<=[ent])s\b", "", words)
        for number in numbers:
            first, second = map(int, re.findall(r"\d+", number))
            has_year_first = first >= _ONE_SERIES and not re.search(r"\b[Nn][or°º. ]", number)
            key = f"{'eu' if has_year_first else kind} {first}/{second}"
            yield NamedAct(f"{words} {number}", key, *match.span())


def _cfr_parts(text: str, own_title: str) -> Iterator[NamedAct]:
    for match in (*_CFR.finditer(text), *(_CFR_NEARBY.finditer(text) if own_title else ())):
        title = match.groupdict().get("title", own_title)
        for part in re.findall(r"\d+", match["parts"] or match["part"]):
            yield NamedAct(f"{title} CFR part {part}", f"{title} cfr {part}", *match.span())
