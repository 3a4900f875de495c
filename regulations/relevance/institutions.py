"""Tells whether an audience is the staff of one of a law's own public bodies."""

import re

from regulations.relevance.bodies import BODY
from regulations.relevance.index import Index, title_of
from regulations.relevance.words import folded, stem, stems

_OVERSEER = re.compile(
    r"\b(?:regulators?|(?:aufsichts|datenschutz)behörden?|autorités?|autoridad(?:es)?|autorità"
    r"|toezichthouders?|(?-i:(?:the|European) (?:Commission|Agency)|Kommission|la Commission))\b",
    re.IGNORECASE,
)
_AUTHORITY = re.compile(r"(\w+) authorit(?:y|ies)\b", re.IGNORECASE)
# After one of these, a body is somebody whom the audience deals with.
_CLAUSE = re.compile(
    r"\b(?:who|that|which|with|to|before|\w+ing (?:the|an?)|die mit|mit|qui|avec|auprès|que|con)\b",
    re.IGNORECASE,
)
_AS_EMPLOYER = re.compile(r"\b(?:who|that) work (?=at|for|in)", re.IGNORECASE)
_MIN_PROVISIONS, _WIDELY_USED = 3, 0.25
# Firms and towns have boards and authorities of these kinds too.
_ANYBODYS = ("management", "executive", "local", "public", "member")


def is_an_institution(audience: str, index: Index) -> bool:
    """A travel agency and a company's board are not, so the law must use the same name."""
    who = _CLAUSE.split(_AS_EMPLOYER.sub("", audience))[0]
    if _OVERSEER.search(who):
        return True
    titles = {title_of(each) for e in index.entries for each in e.chunk.hierarchy_path[1:-1]}
    names = [stems(title, index.language) for title in titles if BODY.search(title.title())]
    if any(_abbreviates(word, name) for word in re.findall(r"\b[A-Z]{4,}", who) for name in names):
        return True
    # An aviation authority is one under a law on aviation. A health authority is not.
    for qualifier in _AUTHORITY.findall(who):
        spread = index.vocabulary[stem(qualifier, index.language)]
        if qualifier.lower() not in _ANYBODYS and spread >= _WIDELY_USED * len(index.entries):
            return True
        if qualifier.lower() in ("the", "supervisory", "competent", "regulatory", "national"):
            return True
    names = [stems(who[: body.end()], index.language)[-2:] for body in BODY.finditer(who)]
    return any(
        len(name) == 2 and name[0] not in _ANYBODYS and len(index.presence(name)) >= _MIN_PROVISIONS
        for name in names
    )


def _abbreviates(letters: str, name: tuple[str, ...]) -> bool:
    """It may skip a word, as "EASA" skips "Union"."""
    initials = iter(word[0] for word in name)
    return len(name) <= len(letters) + 1 and all(each in initials for each in folded(letters))
