"""A manual may state rules above its first heading, where an act has only formulas."""

import re
from collections.abc import Sequence

from regulations.chunks import ParsedChunk, SectionType

_RULE = re.compile(
    r"\b(?:shall|must|may (?:not|only)|(?:is|are) (?:not allowed|required|forbidden|prohibited)"
    r"|appl(?:y|ies) (?:only )?to|muss|müssen|darf|dürfen|gilt|gelten|doit|doivent"
    r"|s.applique(?:nt)?|deben?|deve|devono|moet(?:en)?)\b",
    re.IGNORECASE,
)
_OF_THE_PAGE = re.compile(r"javascript|browser|cookie", re.IGNORECASE)


def are_formulas(chunks: Sequence[ParsedChunk]) -> bool:
    """Whether the text opens as an act does."""
    return any(each.section_type in (SectionType.CITATION, SectionType.RECITAL) for each in chunks)


def rule_lines(chunk: ParsedChunk) -> set[int]:
    """Those of a preamble that state a rule or are points of one. The rest may be the page's."""
    if chunk.section_type is not SectionType.PREAMBLE:
        return set()
    lines = [chunk.content[unit.start : unit.end] for unit in chunk.units]
    rules = {
        n for n, line in enumerate(lines) if _RULE.search(line) and not _OF_THE_PAGE.search(line)
    }
    # A preamble's lines have no depth, so nothing shows where a rule's list ends.
    lead_in = min((n for n in rules if lines[n].endswith(":")), default=len(lines))
    return rules.union(range(lead_in, len(lines)))
