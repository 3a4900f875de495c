"""What else in a regulation bears on a passage: definitions, cited rules, scope and exceptions."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from regulations import definitions, passages
from regulations.chunks import ParsedChunk, is_within
from regulations.passages import Passage
from regulations.references import chapters_in, references_in


class Kind(StrEnum):
    EXCEPTION = "exception"
    SCOPE = "scope rule"
    DEFINITION = "definition"
    CITED = "cited rule"


# In characters. What one kind leaves unused passes to the next.
ALLOWANCES = {Kind.EXCEPTION: 1500, Kind.SCOPE: 2500, Kind.DEFINITION: 2500, Kind.CITED: 2500}

SCOPE_HEADING = re.compile(
    r"\bscope\b|^applicability|^application$|geltungsbereich|anwendungsbereich|champ d.application"
    r"|[áâa]mbito d[ei] ap|toepassingsgebied|anvendelsesområde|tillämpningsområde|soveltamisala"
    r"|kohaldamisala|darbības joma|taikymo sritis|zakres stosowania|p[ůô]sobnos|hatály$|обхват"
    r"|područje primjene|področje uporabe|domeniul? de aplicare|πεδίο εφαρμογής|kamp ta. applik"
    r"|raon feidhme",
    re.IGNORECASE,
)
_LIMITING = re.compile(
    r"\b(?:not apply|only .{0,120}appl(?:y|ies)|appl(?:y|ies) only|shall apply (?:from|as of)"
    r"|derogation|notwithstanding|exempt\w*|exception|excluded"
    r"|gilt nicht|gelten nicht|keine anwendung|abweichend|ungeachtet|gilt ab|gelten ab"
    r"|ne s.appliquen?t? pas|dérogation|nonobstant|applicables? à partir"
    r"|no se aplica\w*|non si applica\w*|niet van toepassing)\b",
    re.IGNORECASE,
)
_DATE_OF_APPLICATION = re.compile(
    r"(?:It|This \w+) shall apply from|Sie gilt ab|Il est applicable à"
)


@dataclass(frozen=True)
class Excerpt:
    chunk: ParsedChunk
    start: int
    end: int
    kind: Kind

    @property
    def text(self) -> str:
        return self.chunk.content[self.start : self.end]

    @cached_property
    def pinpoint(self) -> str:
        return self.chunk.pinpoint(self.start, self.end)


class ContextFinder:
    def __init__(self, chunks: Sequence[ParsedChunk]) -> None:
        self._by_label = {chunk.label: chunk for chunk in chunks}
        # Each with its pattern, and letters that any use of it has.
        self._definitions: list[tuple[re.Pattern[str], list[str], Excerpt]] = []
        self._scope: list[tuple[Excerpt, set[str]]] = []
        self._dates: list[Excerpt] = []
        # Each limiting rule, with the provisions and chapters that it names.
        self._limits: list[tuple[Excerpt, set[str], set[str]]] = []
        operative = [chunk for chunk in chunks if passages.is_substantive(chunk)]
        for chunk in operative:
            self._read(chunk)
        spread = Counter(word for chunk in operative for word in _words(chunk.content))
        self._weights = {word: math.log(1 + len(operative) / n) for word, n in spread.items()}

    def for_passage(self, passage: Passage) -> list[Excerpt]:
        wanted = {
            Kind.EXCEPTION: self._exceptions(passage),
            Kind.SCOPE: self._scope_rules(passage),
            Kind.DEFINITION: self._terms_used(passage),
            Kind.CITED: self._cited(passage),
        }
        chosen: list[Excerpt] = []
        room = 0
        for kind, excerpts in wanted.items():
            room += ALLOWANCES[kind]
            for excerpt in excerpts:
                is_shown = excerpt.chunk.label == passage.chunk.label and passage.holds(
                    excerpt.end - 1
                )
                if len(excerpt.text) <= room and not is_shown and not _overlaps(excerpt, chosen):
                    chosen.append(excerpt)
                    room -= len(excerpt.text)
        return chosen

    def _read(self, chunk: ParsedChunk) -> None:
        terms = definitions.terms_in(chunk)
        for line, unit in enumerate(chunk.units):
            text = chunk.content[unit.start : unit.end]
            if line in terms:
                term, excerpt = terms[line], _with_points(chunk, line, Kind.DEFINITION)
                self._definitions.append(
                    (definitions.in_any_form(term), definitions.sure_parts(term), excerpt)
                )
            elif _LIMITING.search(text):
                labels = {reference.label for reference in references_in(text)}
                excerpt = _with_points(chunk, line, Kind.EXCEPTION)
                self._limits.append((excerpt, labels, chapters_in(text)))
                if _DATE_OF_APPLICATION.search(excerpt.text):
                    self._dates.append(excerpt)
                if SCOPE_HEADING.search(chunk.heading):
                    self._scope.append((replace(excerpt, kind=Kind.SCOPE), _words(excerpt.text)))

    def _exceptions(self, passage: Passage) -> list[Excerpt]:
        """Rules that name this provision or its chapter, or are in another part of it."""
        label = passage.chunk.label
        chapters = chapters_in(" ".join(passage.chunk.hierarchy_path[1:-1]))
        ranked = (
            [excerpt for excerpt, labels, _ in self._limits if label in labels],
            [excerpt for excerpt, _, _ in self._limits if excerpt.chunk.label == label],
            self._dates,
            [excerpt for excerpt, _, named in self._limits if named & chapters],
        )
        return [excerpt for group in ranked for excerpt in group]

    def _scope_rules(self, passage: Passage) -> list[Excerpt]:
        """Those that share most of the passage's less common words come first."""
        words = _words(passage.text)

        def closeness(own: set[str]) -> float:
            shared = math.fsum(self._weights.get(word, 0) for word in own & words)
            return shared / math.sqrt(len(own) or 1)

        return [excerpt for excerpt, _ in sorted(self._scope, key=lambda x: -closeness(x[1]))]

    def _terms_used(self, passage: Passage) -> list[Excerpt]:
        """Terms that the passage leans on most, and the act as a whole least, come first."""
        text, ranked = passage.text, []
        folded = text.casefold()
        for pattern, parts, excerpt in self._definitions:
            if uses := definitions.uses(pattern, parts, text, folded):
                rarity = max((self._weights.get(word, 0) for word in _words(uses[0])), default=1)
                ranked.append((rarity * math.sqrt(len(uses)), excerpt))
        return [excerpt for _, excerpt in sorted(ranked, key=lambda pair: -pair[0])]

    def _cited(self, passage: Passage) -> Iterator[Excerpt]:
        """The paragraph that is cited, or else the provision's first."""
        references = [each for each in references_in(passage.text) if not each.in_range]
        for reference in sorted(references, key=lambda each: each.pinpoint == each.label):
            chunk = self._by_label.get(reference.label)
            if chunk and chunk.units:
                lines = (
                    i
                    for i, u in enumerate(chunk.units)
                    if is_within(u.pinpoint, reference.pinpoint)
                )
                line = next(lines, 0)
                yield _with_points(chunk, line, Kind.CITED)
                # Its first line alone, where the points do not fit.
                yield Excerpt(chunk, chunk.units[line].start, chunk.units[line].end, Kind.CITED)


def _with_points(chunk: ParsedChunk, line: int, kind: Kind) -> Excerpt:
    return Excerpt(chunk, *definitions.with_points(chunk, line), kind)


def _overlaps(excerpt: Excerpt, others: Iterable[Excerpt]) -> bool:
    return any(
        other.chunk is excerpt.chunk and other.start < excerpt.end and excerpt.start < other.end
        for other in others
    )


def _words(text: str) -> set[str]:
    return {word[:7] for word in re.findall(r"[^\W\d_]{4,}", text.casefold())}
