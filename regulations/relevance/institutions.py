"""Tells whether an audience is the staff of one of a law's own public bodies."""

import re

from regulations.relevance.bodies import BODY
from regulations.relevance.index import Index, title_of
from regulations.relevance.words import folded, stems

_OVERSEER = re.compile(
    r"\b(?:regulators?|(?<!local )(?<!public )(?<!port )authorit(?:y|ies)|(?:aufsichts|datenschutz)"
    r"behörden?|autorités?|autoridad(?:es)?|autorità|toezichthouders?"
    r"|(?-i:(?:the|European) (?:Commission|Agency)|Kommission|la Commission))\b",
    re.IGNORECASE,
)
# After one of these, a body is somebody whom the audience deals with.
_CLAUSE = re.compile(
    r"\b(?:who|that|which|with|to|before|\w+ing (?:the|an?)|die mit|mit|qui|avec|auprès|que|con)\b",
    re.IGNORECASE,
)
_AS_EMPLOYER = re.compile(r"\b(?:who|that) work (?=at|for|in)", re.IGNORECASE)
_MIN_PROVISIONS = 3


def is_an_institution(audience: str, index: Index) -> bool:
    """A travel agency and a company's board are not, so the law must use the same name."""
    who = _CLAUSE.split(_AS_EMPLOYER.sub("", audience))[0]
    if _OVERSEER.search(who):
        return True
    titles = {title_of(each) for e in index.entries for each in e.chunk.hierarchy_path[1:-1]}
    names = [stems(title, index.language) for title in titles if BODY.search(title)]
    if any(_abbreviates(word, name) for word in re.findall(r"\b[A-Z]{4,}", who) for name in names):
        return True
    for body in BODY.finditer(who):
        name = stems(who[: body.end()], index.language)[-2:]
        is_whole = body[0].isupper() or len(body[0].split()) > 1
        name = stems(body[0], index.language) if is_whole else name
        is_used = len(index.presence(name)) >= _MIN_PROVISIONS
        if is_used and (is_whole or len(name) == 2) and name[0] != "management":
            return True
    return False


def _abbreviates(letters: str, name: tuple[str, ...]) -> bool:
    """It may skip a word, as "EASA" skips "Union"."""
    initials = iter(word[0] for word in name)
    return len(name) <= len(letters) + 1 and all(each in initials for each in folded(letters))
