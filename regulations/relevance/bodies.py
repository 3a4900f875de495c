"""Tells the rules for public bodies from the rules for everybody else."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from regulations.chunks import ParsedChunk

BODY = re.compile(
    r"\b(?:(?-i:Commission|Agency|Board|Office|Council|Secretary|Director|Agence|Conseil|Rat\b)"
    r"|authorit(?:y|ies)|member states?|parliament|committee|secretariat|regulators?|tribunal"
    r"|ombudsman|ministers?|ministry|(?-i:ALJ|CSIRT)s?|advisory forum|cooperation group"
    r"|[ck]omm?is+i[oó]+n\w*|commissie|comissão|komis[ij]\w+|\w*behörden?|mitglied\w*staat\w*"
    r"|\w*ausschuss\w*|agentur|verwaltungsrat\w*|parlament\w*|parlement|autorités?|états? membres?"
    r"|comit[éeê]\w*|groupe de coopération|autoridad\w*|estados?[ -]m\w+bros?|agencia|autorità"
    r"|stat[oi] membr[oi]|agenzia|\w*autoriteit\w*|lidsta\w+|agentschap|\w*m[iy]ndighe\w+"
    r"|medlemsstat\w*|państw\w* członkowsk\w+|organ\w* nadzorcz\w+|člensk\w+ [sš]tát\w*"
    r"|stat\w+ membr[eu]|autorit[aă][tț]\w+|jäsenvaltio\w*|\w*viranomai\w+|tagállam\w*"
    r"|\w*hatóság\w*)(?!\w)",
    re.IGNORECASE,
)
_OF_A_FIRM_TOO = re.compile(
    r"committee|board|office|director|secretar|council|comit|\w*ausschuss|conseil|verwaltungsrat",
    re.IGNORECASE,
)
_MENTIONS_IN_A_LAW = 3
# A directive binds people through their state: "Member States shall ensure that banks ...".
_ON_BEHALF = re.compile(
    r"\b(?:ensure|require|provide)s?\b.{0,3}\bthat\b|\bshall require\b|\b(?:sicher|dafür|vor), dass"
    r"|\bveill\w+ à ce qu|\b(?:exigent|imposent)\b|\b(?:velarán|garantizarán)\b.{0,6}\bque\b"
    r"|\b(?:provvedono affinché|assicurano che)|\bzorgen ervoor dat|\basseguram que",
    re.IGNORECASE,
)
_MODAL = re.compile(r"\b(?:shall|must|may|will|should|(?:is|are) (?:empowered|required))\b")
_CONDITION = re.compile(
    r"\W*(?:where\w*|when\w*|if|unless|in|for|by|with\w*|upon|on|at|after|before|prior|as|to"
    r"|subject|notwithstanding|except|however)\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{2}[.;]) (?=[A-ZÀ-Þ])")
_LABEL = re.compile(r"(?:\(?\w{1,4}[.)]\s*)*")
_SUBJECT_WORDS = 7


def subjects(chunk: ParsedChunk, language: str) -> Iterator[tuple[str, int]]:
    """Whom each sentence is addressed to, and its length. A point goes with its lead-in."""
    lead_in, depth = "", 0
    for unit in chunk.units:
        text = chunk.content[unit.start : unit.end]
        if lead_in and unit.depth > depth:
            yield lead_in, len(text)
            continue
        label = _LABEL.match(text)
        for sentence in _SENTENCE_END.split(text[label.end() if label else 0 :]):
            lead_in = _subject(sentence, language)
            yield lead_in, len(sentence)
        lead_in, depth = lead_in if text.endswith((":", "—")) else "", unit.depth


def has_public_bodies(chunks: Iterable[ParsedChunk]) -> bool:
    """A firm's manual has none, whatever committees and boards it sets up."""
    named = (body[0] for chunk in chunks for body in BODY.finditer(chunk.content))
    public = (name for name in named if not _OF_A_FIRM_TOO.match(name))
    return len(list(islice(public, _MENTIONS_IN_A_LAW))) == _MENTIONS_IN_A_LAW


def official_share(chunk: ParsedChunk, language: str) -> float:
    """From 0 to 1: how far the provision is addressed to public bodies, or is about them."""
    addressed = list(subjects(chunk, language))
    theirs = sum(length for subject, length in addressed if BODY.search(subject))
    share = theirs / max(1, sum(length for _, length in addressed))
    mentions = len(BODY.findall(chunk.content)) - len(_ON_BEHALF.findall(chunk.content))
    # A body in every 25 words is as dense as it gets.
    density = min(1, max(0, mentions) * 25 / max(1, len(chunk.content.split())))
    return 0.6 * share + 0.4 * density


def _subject(sentence: str, language: str) -> str:
    if behalf := _ON_BEHALF.search(sentence[:160]):
        before = sentence[: behalf.start()]
        if BODY.search(_subject(before, language)):
            sentence = sentence[behalf.end() :]
    if language == "en" and (modal := _MODAL.search(sentence)):
        clauses = sentence[: modal.start()].rstrip(" ,").split(", ")
        sentence = clauses[-1] if _CONDITION.match(clauses[0]) else clauses[0]
    return " ".join(sentence.split()[:_SUBJECT_WORDS])
