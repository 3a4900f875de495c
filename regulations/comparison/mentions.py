"""The provisions and divisions that a changed line names, as opposed to merely still citing."""

import re

from regulations.chunks import ParsedChunk
from regulations.comparison.alignment import Link
from regulations.comparison.pairs import Pair, Passages
from regulations.comparison.redline import redline
from regulations.comparison.text import Text
from regulations.comparison.words import wording, words_in
from regulations.references import (
    Reference,
    chapters_in,
    divisions_in,
    references_in,
    without_citations,
)

# Stems of the words that say whether, or from when, a rule applies.
APPLYING = re.compile(
    r"appl(?:y|ies|icable|iqu|ica[n ]|ika)|aplic[aáă]\b|aplica[rnb]|e[xc]cep|eccez|d[eé]rog|exempt"
    r"|exclu|notwithstanding|nonobstant|suspend|waive|need not|postpone"
    r"|in(?:to)? force|effective|have effect"
    r"|\bgilt\b|\bgelten\b|anwendung|anzuwenden|abweich|ausnahme|ausgenommen|ungeachtet"
    r"|toepassing|afwijking|anvende|tillämp|sovelle|kohalda|piemēro|taikom|stosuje|zastosowani"
    r"|použij|vztahuj|uplatňuj|vzťahuj|alkalmaz|uporablja|primjenjuj|прилага|εφαρμόζ|feidhm",
    re.IGNORECASE,
)
# How many characters from such a word a provision is still what it speaks of.
_BEFORE, _AFTER = 150, 80
# A date, a period in words, or a number that is no label and no act's.
_FIGURE = re.compile(
    r"\b\d{1,2}\.? [^\W\d]+ (?:19|20)\d\d\b|\b[a-z]+ (?:hour|day|week|month|year)s\b"
    r"|(?<=[^\S\n])\d+(?>(?:[., ]\d+)*)(?![/)\w])"
)
_OWN_DIVISION = re.compile(r"\b[Tt]his (Chapter|Section|Title|Part|[Ss]ubpart)\b")
_SECTION = r"(?i:sections?|abschnitte?n?|secci[oó]n(?:es)?|sezion[ei]|afdeling(?:en)?)"
_NUMBERS = r"\d+(?:(?:,|,? (?:and|und|et|y|e|en)) \d+)*"
# "Chapter III, Sections 1 and 2", and "Section 2 of Chapter III".
_SECTIONS = re.compile(
    rf"(?P<chapter>\w+ [IVX]+),? {_SECTION} (?P<after>{_NUMBERS})"
    rf"|{_SECTION} (?P<before>{_NUMBERS}),? \w+ (?P<of>\w+ [IVX]+)\b"
)


def named_by(pair: Pair, link: Link) -> tuple[set[str], set[str]]:
    """In the old words and in the new, since an exception that is dropped matters too."""
    passages = pair.passages(link)
    old, new = ({*references_in(words)} for words in (passages.old, passages.new))
    has_new_figure = bool(passages.new and figures_in(passages.old) - figures_in(passages.new))
    is_reworded = not (old and new) or not _only_citations_differ(passages, old ^ new)
    named = []
    for text, lines, fresh in ((pair.old, link.old, old - new), (pair.new, link.new, new - old)):
        names = {reference.label for reference in fresh}
        if text and lines and is_reworded:
            words = _spelled_out(text.quote(read_with(text, lines[0])), text.chunk)
            # Cut from its sentence, "Chapter III" may read "Chapter II".
            names |= _names(words) & {n for part in _around_applying(words) for n in _names(part)}
            names |= {reference.label for reference in references_in(words) if has_new_figure}
        named.append(names)
    return named[0], named[1]


def figures_in(words: str) -> set[str]:
    return {wording(figure) for figure in _FIGURE.findall(without_citations(words))}


def names_in(words: str, chunk: ParsedChunk) -> set[str]:
    """The provisions and divisions that some of the chunk's words name."""
    return _names(_spelled_out(words, chunk))


def names_of(chunk: ParsedChunk) -> list[str]:
    """Its label and the divisions that it stands in, innermost last."""
    headings = "; ".join(step.partition(" - ")[0] for step in chunk.hierarchy_path[1:-1])
    chapters = [f"Chapter {number}" for number in chapters_in(headings)]
    sections = re.findall(rf"{_SECTION} (\d+)", headings)
    return [
        chunk.label,
        *dict.fromkeys([*sorted(divisions_in(headings)), *chapters]),
        *(f"{each}, Section {n}" for each in chapters for n in sections),
    ]


def _spelled_out(words: str, chunk: ParsedChunk) -> str:
    """With "Chapter III" for "this Chapter"."""

    def own(match: re.Match[str]) -> str:
        noun = match[1].capitalize()
        names = (name for name in names_of(chunk)[1:] if name.split()[-2] == noun)
        return next(names, match[0])

    return _OWN_DIVISION.sub(own, words)


def _only_citations_differ(passages: Passages, references: set[Reference]) -> bool:
    """A list that gains Article 7 says nothing new about the articles that were in it."""
    cited = " ".join([*(each.pinpoint for each in references), "articles annexes and or to"])
    pieces = (piece for side in redline(passages.old, passages.new) for piece in side)
    changed = " ".join(piece.text for piece in pieces if piece.is_changed)
    return bool(references) and _keys(changed) <= _keys(cited)


def _keys(text: str) -> set[str]:
    return {word.key for word in words_in(text)}


def read_with(text: Text, line: int) -> list[int]:
    """A line, its lead-ins and its points make one sentence, wherever the date or the name is."""
    later = range(line + 1, text.paragraph(line).stop)
    return [*text.lead_ins(line), line, *(n for n in later if line in text.lead_ins(n))]


def _around_applying(words: str) -> list[str]:
    """Such a word in a lead-in reaches all its points."""
    parts = []
    for match in APPLYING.finditer(words):
        line_end = words.find("\n", match.end())
        leads_in = line_end > 0 and words[line_end - 1] in ":—–"
        end = len(words) if leads_in else match.end() + _AFTER
        parts.append(words[max(match.start() - _BEFORE, 0) : end])
    return parts


def _names(words: str) -> set[str]:
    names = {reference.label for reference in references_in(words)}

    def take_sections(match: re.Match[str]) -> str:
        chapters = chapters_in(match["chapter"] or match["of"])
        numbers = re.findall(r"\d+", match["after"] or match["before"])
        names.update(f"Chapter {each}, Section {n}" for each in chapters for n in numbers)
        return "" if chapters else match[0]

    rest = _SECTIONS.sub(take_sections, words)
    return names | divisions_in(rest) | {f"Chapter {number}" for number in chapters_in(rest)}
