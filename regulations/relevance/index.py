"""One text of a law, laid out for ranking."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from regulations import definitions, passages
from regulations.chunks import ParsedChunk, SectionType
from regulations.context import SCOPE_HEADING
from regulations.references import references_in
from regulations.relevance import bodies, housekeeping
from regulations.relevance.exceptions import without_exceptions
from regulations.relevance.words import Stems, stems, words_in

_OPERATIVE = (SectionType.ARTICLE, SectionType.SECTION, SectionType.ANNEX)
_OF_A_LAWS_PREAMBLE = (SectionType.CITATION, SectionType.RECITAL)
_SENTENCE = re.compile(r"(?:[^\W\d]+,? ){4}\S+[.!](?!\S)")
_PURPOSE_HEADING = re.compile(
    r"subject$|subject.matter|objectives?$|(?:basis and )?purpose$|gegenstand|ob[jg]+et+o?\b",
    re.IGNORECASE,
)
_PERSON = re.compile(r"person\w?|entit\w*|undertaking|unternehm\w*")
# So many words into a definition, it has said what kind of thing its term is.
_KIND_WORDS = 5
# Okapi BM25's constants. Provisions differ far more in length than documents do.
_SATURATION, _LENGTH_WEIGHT = 1.6, 0.6
_IN_HEADING, _IN_DIVISION, _AS_ADDRESSEE = 1.0, 0.6, 0.4
_DEFINING_LINES = 5


@dataclass(frozen=True)
class Entry:
    """A provision. Its texts are stems between spaces, so that a phrase is a substring."""

    chunk: ParsedChunk
    heading: str
    divisions: str
    addressees: str
    body: str
    # The body, less what it names only as an exception.
    subject_matter: str
    official: float
    housekeeping: housekeeping.Kind | None
    # Definitions and scope name everything, and are about nothing in particular.
    is_frame: bool


class Index:
    def __init__(self, chunks: Sequence[ParsedChunk], language: str) -> None:
        self.language = language
        operative = [
            chunk
            for chunk in chunks
            if chunk.section_type in _OPERATIVE
            and chunk.units
            and not passages.is_placeholder(chunk)
        ]
        is_public = bodies.has_public_bodies(operative)
        # Above a manual's first heading there may be rules. A law has its formalities there.
        is_manual = not is_public or all(c.section_type is not SectionType.ARTICLE for c in chunks)
        opening = _opening(chunks)
        rules = [chunk for chunk in opening if is_manual and _SENTENCE.search(chunk.content)]
        self.front_matter = [chunk for chunk in opening if chunk not in rules]
        operative = rules + operative
        official = [bodies.official_share(each, language) if is_public else 0 for each in operative]
        kinds = housekeeping.kinds(operative, official)
        self.entries = [self._entry(*each) for each in zip(operative, official, kinds, strict=True)]
        self.vocabulary = Counter(
            stem for e in self.entries for stem in {*f"{e.heading}{e.divisions}{e.body}".split()}
        )
        mean = sum(len(entry.body) for entry in self.entries) / max(1, len(self.entries))
        self._lengths = [
            1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * len(entry.body) / mean for entry in self.entries
        ]

    def presence(self, phrase: Stems) -> dict[int, float]:
        """By entry, how much it is about the phrase: up to 1 for its text, and more for titles."""
        if not all(stem in self.vocabulary for stem in phrase):
            return {}
        sought, found = spaced(phrase), {}
        for place, entry in enumerate(self.entries):
            uses, duties = entry.subject_matter.count(sought), entry.addressees.count(sought)
            strength = (
                uses / (uses + _SATURATION * self._lengths[place])
                + _IN_HEADING * (sought in entry.heading)
                + _IN_DIVISION * (sought in entry.divisions)
                + _AS_ADDRESSEE * duties / (duties + _SATURATION)
            )
            if strength:
                found[place] = strength
        return found

    def excepting(self, phrase: Stems) -> set[int]:
        """The entries that name it only as an exception. A section's first speaks for them all."""
        sought, found = spaced(phrase), set()
        for path, places in groupby(range(len(self.entries)), self._path):
            inside = list(places)
            own = [
                place
                for place in inside
                if sought in self.entries[place].body
                and sought not in self.entries[place].subject_matter
            ]
            found.update(inside if path and inside[0] in own else own)
        return found

    def _path(self, place: int) -> tuple[str, ...]:
        return self.entries[place].chunk.hierarchy_path[1:-1]

    def rarity(self, provisions: int) -> float:
        """From about 1, for what one provision has, to about 0, for what all have."""
        count = len(self.entries)
        return math.log((count + 1.5) / (provisions + 0.5)) / math.log(count + 1.5)

    def first_use(self, text: str, phrase: Stems) -> tuple[int, int] | None:
        found = list(words_in(text, self.language))
        for start, word in enumerate(found):
            if word.stem == phrase[0]:
                run = found[start : start + len(phrase)]
                if tuple(each.stem for each in run) == phrase:
                    return word.start, run[-1].end
        return None

    def addressee(self, place: int) -> str:
        """The defined term that most of a provision's sentences start with, if any."""
        addressees = self.entries[place].addressees
        uses = {term: addressees.count(phrase) for term, phrase in self._parties.items()}
        return max(filter(uses.get, uses), key=lambda term: (uses[term], len(term)), default="")

    @cached_property
    def _parties(self) -> dict[str, str]:
        parties = {}
        for term, text in self.terms.items():
            phrase = self._spaced(term)
            start = text.partition(phrase or " ")[2].split()[:_KIND_WORDS]
            if phrase and any(map(_PERSON.fullmatch, start)):
                parties[term] = phrase
        return parties

    @cached_property
    def cites(self) -> list[set[int]]:
        """For each entry, the others that it refers to."""
        places = {entry.chunk.label: place for place, entry in enumerate(self.entries)}
        cited = (
            {places.get(each.label, place) for each in references_in(entry.chunk.content)} - {place}
            for place, entry in enumerate(self.entries)
        )
        return list(cited)

    @cached_property
    def cited_by(self) -> list[set[int]]:
        citing: list[set[int]] = [set() for _ in self.entries]
        for place, cited in enumerate(self.cites):
            for other in cited:
                citing[other].add(place)
        return citing

    @cached_property
    def terms(self) -> dict[str, str]:
        """Each defined term, with its definition as an entry's texts are."""
        return {
            term: self._spaced(chunk.content[slice(*definitions.with_points(chunk, line))])
            for chunk in (entry.chunk for entry in self.entries)
            for line, term in definitions.terms_in(chunk).items()
        }

    def _entry(self, chunk: ParsedChunk, official: float, kind: housekeeping.Kind | None) -> Entry:
        if chunk.section_type in _OPERATIVE and not passages.is_substantive(chunk):
            kind = housekeeping.Kind.AMENDMENT
        addressees = (subject for subject, _ in bodies.subjects(chunk, self.language))
        heading, lines = heading_of(chunk), chunk.content.split("\n")
        body = list(map(self._spaced, lines))
        meant = (
            whole if (rest := without_exceptions(line)) == line else self._spaced(rest)
            for line, whole in zip(lines, body, strict=True)
        )
        return Entry(
            chunk,
            heading=self._spaced(without_exceptions(heading)),
            divisions="".join(self._spaced(title_of(each)) for each in chunk.hierarchy_path[1:-1]),
            addressees="".join(self._spaced(without_exceptions(each)) for each in addressees),
            body="\n".join(body),
            subject_matter="\n".join(meant),
            official=official,
            housekeeping=kind,
            is_frame=bool(SCOPE_HEADING.search(heading) or _PURPOSE_HEADING.match(heading))
            or len(definitions.terms_in(chunk)) >= _DEFINING_LINES,
        )

    def _spaced(self, text: str) -> str:
        return spaced(stems(text, self.language))


def _opening(chunks: Sequence[ParsedChunk]) -> list[ParsedChunk]:
    """The text before the first provision, unless citations or recitals show what it is."""
    if any(chunk.section_type in _OF_A_LAWS_PREAMBLE for chunk in chunks):
        return []
    return [chunk for chunk in chunks if chunk.section_type is SectionType.PREAMBLE and chunk.units]


def spaced(phrase: Stems) -> str:
    return "".join(f" {stem} " for stem in phrase)


def heading_of(chunk: ParsedChunk) -> str:
    """A section under a plain heading has no label in front of it."""
    return chunk.heading or (chunk.title if chunk.section_type is SectionType.SECTION else "")


def title_of(division: str) -> str:
    """ "Remedies" for "CHAPTER VIII - Remedies", and nothing for a bare "PART 2"."""
    name, _, title = division.partition(" - ")
    return title or ("" if re.fullmatch(r"\S+ (?:[IVXL]+|\d+|[A-Z])\w?", name) else name)
