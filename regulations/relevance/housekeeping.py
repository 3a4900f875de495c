"""Finds the provisions by which a legislator and its agencies run their own affairs."""

import re
from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean

from regulations.chunks import ParsedChunk, SectionType
from regulations.relevance.bodies import BODY


class Kind(StrEnum):
    EXCLUDED = "excluded"
    PREAMBLE = "preamble"
    AMENDMENT = "amendment"
    FINAL = "final"
    PROCEDURE = "procedure"
    GOVERNANCE = "governance"


# These do concern the staff of the body itself.
OF_A_BODY = (Kind.PROCEDURE, Kind.GOVERNANCE)

_BY_HEADING = {
    Kind.AMENDMENT: r"(?:consequential )?(?:amendments?|modifi\w+|änderung(?:en)?|wijziging\w*)"
    r" (?:\w+ ){1,3}(?:regulations?|directives?|decision|act|règlement|verord\w+|richtli\w+"
    r"|reg\w*lamento|dire[ct]tiva)|.*(?:correlation table|repealed \w+ with)",
    Kind.FINAL: r"(?:repeals?|revocations?|aufhebung|abroga\w+|derogación|intrekking|revogação"
    r"|uchylenie|upphävande|ophævelse)"
    r"(?:$| and | et | und | \w+ (?:\w+ )?(?:dire|reg|règ|richt|vero))"
    r"|entry into (?:force|application)|(?:citation and )?commencement$|short title|citation$"
    r"|inkrafttreten|entrée en vigueur|entra[dt]a [ei][nm] vigor|inwerkingtreding|wejście w życie"
    r"|ikraftträdande|ikrafttræden|voimaantulo|hatálybalépés|intrarea în vigoare|vstup v platnost"
    r"|έναρξη ισχύος|влизане в сила|addressees|adressaten|destinataires$|destinatari(?:os)?$"
    r"|transposi\w+$|umsetzung$|recepimento|omzetting|severability|statutory basis"
    r"|(?:document|revision|version|change) (?:history|control)$"
    r"|transitional provisions$|übergangsbestimmungen$|dispositions transitoires$"
    r"|relationship with (?:\w+ ){0,2}(?:directive|regulation|agreements)|verhältnis zu",
    Kind.PROCEDURE: r"exerci\w+ (?:of|de la) (?:the )?d[eé]l[eé]ga|committee procedure|comitology"
    r"|ausübung der befugnis|ausschussverfahren"
    r"|proc[eé]d\w+ d[eio] comit|ejercicio de la delegación|esercizio della delega|comitéprocedure"
    r"|uitoefening van de bevoegdheidsdelegatie|procedura komitetowa|wykonywanie przekazanych",
}
# A rule for firms may have these headings too, so they count only where bodies are to act, or
# among a law's last articles.
_PLAIN_HEADING = re.compile(
    r"(?:evaluation|review|reports?|(?P<duty>reporting|staff|personal|personnel)|réexamen|évaluation"
    r"|rapports?|bewertung|überprüfung|berichte?|revisión|riesame|evaluatie|committee|comité|seat)"
    r"(?: (?:and|und|et|y|e) \w+)?$",
    re.IGNORECASE,
)
_OWN_AFFAIRS = re.compile(
    r"\b(?:budget\w*|haushalt\w*|presupuest\w+|bilancio|begroting"
    r"|financial (?:rules|provisions)|management board|executive (?:board|director)|secretariat"
    r"|sekretariat|secrétariat|verwaltungsrat|conseil d.administration|chair\w*|vorsitz\w*"
    r"|headquarters|legal status|privileges|rules of procedure|work programme|activity reports?"
    r"|tätigkeitsbericht|commission reports?|berichte der kommission|review of other)\b",
    re.IGNORECASE,
)
_GOVERNING = re.compile(
    r"governance|gouvernance|gobernanza|cooperation|zusammenarbeit|coop[eé]ra[ct]i[oó]n|cooperazione"
    r"|samenwerking|institution|final provisions|schlussbestimmungen|dispositions finales",
    re.IGNORECASE,
)
_ENTERS_INTO_FORCE = re.compile(
    r"(?:\d\.\s+)?This \w+ (?:shall )?(?:enters?|comes?) into force"
    r"|.{0,60} (?:is|are) (?:hereby )?repealed"
)
# What those who are regulated need to know, though it is a body that acts.
_CONSEQUENCES = re.compile(
    r"penalt|\bfines?\b|san[ck]t?[izc]|geldbu|amendes|multas|\bright|\brecht\b|\bdroit|derecho",
    re.IGNORECASE,
)
_AT_ALL, _SOME, _MOSTLY, _WHOLLY = 0.05, 0.2, 0.5, 0.8
_LATE = 0.8


def kinds(chunks: Sequence[ParsedChunk], official: Sequence[float]) -> list[Kind | None]:
    """`official` is each provision's `bodies.official_share`."""
    shares: dict[tuple[str, ...], list[float]] = {}
    for chunk, share in zip(chunks, official, strict=True):
        for division in _divisions_of(chunk):
            shares.setdefault(division, []).append(share)
    of_bodies = {
        division
        for division, inside in shares.items()
        if fmean(inside) >= _MOSTLY
        and (BODY.search(division[-1].title()) or _GOVERNING.search(division[-1]))
    }
    late = _LATE * sum(chunk.section_type is not SectionType.ANNEX for chunk in chunks)
    return [
        _kind(
            chunk,
            share,
            is_in_their_part=not of_bodies.isdisjoint(_divisions_of(chunk)),
            is_late=place >= late,
        )
        for place, (chunk, share) in enumerate(zip(chunks, official, strict=True))
    ]


def _divisions_of(chunk: ParsedChunk) -> list[tuple[str, ...]]:
    """The chapter, the section and so on that it is in, each as its path."""
    path = chunk.hierarchy_path[1:-1]
    return [path[:depth] for depth in range(1, len(path) + 1)]


def _kind(
    chunk: ParsedChunk, official: float, *, is_in_their_part: bool, is_late: bool
) -> Kind | None:
    heading = chunk.heading or chunk.title
    for kind, pattern in _BY_HEADING.items():
        if re.match(pattern, heading, re.IGNORECASE):
            return kind
    if not chunk.heading and _ENTERS_INTO_FORCE.match(chunk.content):
        return Kind.FINAL
    if official >= _SOME and _OWN_AFFAIRS.search(heading):
        return Kind.GOVERNANCE
    plain = _PLAIN_HEADING.match(heading)
    if plain and official >= (_SOME if is_late and not plain["duty"] else _MOSTLY):
        return Kind.GOVERNANCE
    is_theirs = official >= (_AT_ALL if is_in_their_part else _WHOLLY)
    is_on_them = is_in_their_part or BODY.search(heading)
    return (
        Kind.GOVERNANCE if is_theirs and is_on_them and not _CONSEQUENCES.search(heading) else None
    )
