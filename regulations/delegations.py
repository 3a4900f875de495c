"""Finds where a provision leaves the detail to another act."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from regulations.chunks import ParsedChunk
from regulations.named_acts import NamedAct, acts_named_in
from regulations.references import references_in


class Kind(StrEnum):
    DELEGATED = "delegated_act"
    IMPLEMENTING = "implementing_act"
    NATIONAL = "national_law"
    # Rules that a minister or an agency is to make.
    SUBORDINATE = "subordinate_rules"
    NAMED = "named_act"


_STATES = r"(?:Member States?|a Member State|that Member State|the Member States?)"
_WORDS = {
    Kind.DELEGATED: (
        r"delegated (?:(?:and|or) implementing )?acts?|regulatory technical standards",
        r"delegierte[nmrs]? (?:(?:und|oder) Durchführungs)?Rechtsakt\w*"
        r"|technische\w? Regulierungsstandards",
        r"actes? délégués?|normes techniques de réglementation",
        r"actos? delegados?|att[oi] delegat[oi]|atos? delegados?|gedelegeerde handeling\w*"
        r"|akt\w* delegowan\w+|delegerade? akt\w*|delegerede retsakter",
    ),
    Kind.IMPLEMENTING: (
        r"implementing (?:(?:and|or) delegated )?(?:acts?|rules|technical standards)",
        r"Durchführungs(?:rechtsakt\w*|bestimmungen|standards)",
        r"actes? d['’]exécution|normes techniques d['’]exécution",
        r"actos? de ejecución|att[oi] di esecuzione|atos? de execução|uitvoeringshandeling\w*"
        r"|akt\w* wykonawcz\w+|genomförandeakt\w*|gennemførelsesretsakt\w*",
    ),
    Kind.NATIONAL: (
        r"(?:national|domestic|Member State|(?<!United )State)(?: (?:or|and) (?:Union|Federal))?"
        r"(?: \w+al| labour| civil)? (?:laws?|legislation)|national (?:rules|provisions)"
        rf"|(?:laws?|legislation) of (?:the Union or (?:of )?)?{_STATES}"
        r"|Member States? (?:may|shall)(?:,[^.;]{1,80},)? (?:by law|provide,? by law"
        r"|lay down (?:the |specific |detailed )?rules|maintain or introduce|adopt specific rules"
        r"|further (?:determine|specify)|provide for (?:exemptions|derogations|more specific))",
        r"(?:national|innerstaatlich|einzelstaatlich|mitgliedstaatlich)e[nmrs]? "
        r"(?:Rechts?|Rechtsvorschriften|Vorschriften|Bestimmungen)|Landesrecht\w*"
        r"|(?:Rechts?|Rechtsvorschriften) (?:der Union (?:oder|und) )?(?:de[rs]|eines|dieses) "
        r"(?:betreffenden )?Mitgliedstaat\w*"
        r"|Mitgliedstaat(?:en)? (?:können|kann|sieht|sehen|legen|legt) (?:durch Rechtsvorschriften"
        r"|(?:die )?Vorschriften|(?:spezifischere|zusätzliche) (?:Bestimmungen|Bedingungen)"
        r"|näher bestimmen)",
        r"(?:droit|législations?|règles|dispositions) (?:nationa(?:l|le|les)|interne)"
        r"|(?:droit|législation) (?:de l['’]Union ou )?(?:d['’]un|de l['’]|des|de cet) ?"
        r"États? membres?"
        r"|États membres (?:déterminent le régime|peuvent (?:prévoir,? par la loi|maintenir ou))",
        r"Derecho (?:nacional|interno|de los Estados miembros)|diritto (?:nazionale|degli Stati"
        r" membri)|direito (?:nacional|interno)|national?a?le? recht|lidstatelijke? recht"
        r"|praw\w+ krajow\w+|nationell rätt|national ret",
    ),
    Kind.SUBORDINATE: (
        r"(?:may|must|shall),? by (?:regulations?|order|rules?),? "
        r"(?:make|prescribe|specify|provide)"
        r"|may make regulations|(?:prescribed|specified) (?:by|in) regulations"
        r"|regulations (?:made|prescribed|issued|promulgated) (?:by|under)",
        r"durch Rechtsverordnung",
        r"(?:par|un) décret(?! n[°ºo])|par arrêté|par voie réglementaire",
    ),
}
_PATTERNS = {
    kind: re.compile(rf"\b(?:{'|'.join(languages)})\b", re.IGNORECASE)
    for kind, languages in _WORDS.items()
}
# How an act is passed says nothing of what it will hold.
_PROCEDURE = re.compile(
    r"(?:examination|advisory|urgency) procedure|Prüfverfahren|Beratungsverfahren"
    r"|procédure (?:d['’]examen|consultative)",
    re.IGNORECASE,
)
# An act that is being repealed or amended holds no detail to look up.
_DONE_AWAY_WITH = re.compile(
    r"\b(?:is|are) (?:hereby )?(?:repealed|deleted|amended as follows)|(?:wird|werden) .{0,80}"
    r"aufgehoben|(?:est|sont) (?:abrogé|supprimé)"
)
_SENTENCE_END = re.compile(r"(?<=[a-zäöüßéè)’”]{2}[.;]) (?=[A-ZÄÖÜÉ])(?<!Pub\. )(?<!Stat\. )")
# In characters.
_BEFORE, _AFTER, _SOURCE_WITHIN, _SUBJECT_WITHIN = 90, 150, 60, 12


@dataclass(frozen=True)
class Delegation:
    kind: Kind
    pinpoint: str
    # An exact stretch of the provision, and whether its sentence goes on before or after.
    words: str
    is_cut: tuple[bool, bool]
    # For a named act.
    act: NamedAct | None = None
    # For a delegated or implementing act: the labels of the provisions that may empower it.
    under: frozenset[str] = frozenset()


def delegations_in(
    chunk: ParsedChunk, cfr_title: str = "", short_names: Mapping[str, NamedAct] | None = None
) -> list[Delegation]:
    """The first for each pinpoint and act."""
    found: dict[tuple[str, ...], Delegation] = {}
    for unit in chunk.units:
        for sentence in _SENTENCE_END.split(chunk.content[unit.start : unit.end]):
            for kind, (start, end) in _unnamed(sentence):
                cited = references_in(sentence[end : end + _SOURCE_WITHIN])
                under = frozenset([chunk.label, *(each.label for each in list(cited)[:1])])
                delegation = Delegation(
                    kind, unit.pinpoint, *_around(sentence, start, end), None, under
                )
                found.setdefault((unit.pinpoint, kind), delegation)
            for act in (
                [] if _DONE_AWAY_WITH.search(sentence) else acts_named_in(sentence, cfr_title)
            ):
                words, is_cut = _around(sentence, act.start, act.end)
                meant = (short_names or {}).get(act.key, act)
                delegation = Delegation(Kind.NAMED, unit.pinpoint, words, is_cut, meant)
                found.setdefault((unit.pinpoint, meant.key), delegation)
    return list(found.values())


def _unnamed(sentence: str) -> Iterator[tuple[Kind, tuple[int, int]]]:
    for kind, pattern in _PATTERNS.items():
        match = pattern.search(sentence)
        is_procedure = match and match.start() < _SUBJECT_WITHIN and _PROCEDURE.search(sentence)
        if match and not is_procedure:
            yield kind, match.span()


def _around(sentence: str, start: int, end: int) -> tuple[str, tuple[bool, bool]]:
    first = sentence.rfind(" ", 0, max(0, start - _BEFORE)) + 1
    last = sentence.find(" ", end + _AFTER)
    return sentence[first : last if last > 0 else None], (first > 0, last > 0)
