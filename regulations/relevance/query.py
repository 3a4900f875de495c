"""Turns what a person typed into the words that one law uses for it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from regulations.relevance import glossary
from regulations.relevance.glossary import Idea
from regulations.relevance.index import Index, spaced
from regulations.relevance.words import (
    COMPOUNDING,
    STOP_WORDS,
    Stems,
    Word,
    are_kin,
    folded,
    respelt,
    stem,
    stems,
    words_in,
)

# How far each way of matching is trusted. The word itself counts 1.
_SYNONYM, _PHRASE, _COMPOUND, _COGNATE, RELATED, _KIN, _DEFINED = (
    0.85,
    0.8,
    0.7,
    0.7,
    0.55,
    0.5,
    0.4,
)
_COGNATE_LIKENESS = 84
_SHORTEST_PART = 5
_MAX_WORDS = 80
_MAX_DEFINITIONS = 3
# They say that there is an audience or a course, and not which.
_FILLER = frozenset(
    respelt(folded(word))[:6]
    for word in "staff employees personnel people persons team members department company firm "
    "organisation business managers officers agents clerks specialists professionals colleagues new "
    "newly junior senior work working use using handle handling deal help need know understand "
    "explain describe identify apply learn able basic basics introduction overview module unit "
    "lesson week part rules key main general course including responsible mitarbeiter mitarbeitende "
    "abteilung unternehmen neue kennen verstehen grundlagen einführung modul salariés employés "
    "équipe entreprise responsables collaborateurs connaître comprendre empleados empresa".split()
)
_FILLER_WEIGHT = 0.15


@dataclass
class Concept:
    """A word or phrase that was typed, and how far each phrase of the law stands for it."""

    typed: str
    weight: float = 1.0
    forms: dict[Stems, float] = field(default_factory=dict)
    ideas: list[Idea] = field(default_factory=list)
    # The places of its words among those that were typed.
    places: range = range(0)

    @property
    def is_filler(self) -> bool:
        return self.weight == _FILLER_WEIGHT

    def add(self, phrase: Stems, trust: float) -> None:
        if phrase:
            self.forms[phrase] = max(trust, self.forms.get(phrase, 0))


class Query:
    def __init__(self, text: str, index: Index) -> None:
        self.text, self._index = unicodedata.normalize("NFC", text), index
        self.language = _language_of(self.text, index)
        self._words = list(words_in(self.text, self.language))[:_MAX_WORDS]
        found = {each.typed.casefold(): each for each in self._concepts()}
        self.concepts = list(found.values())

    @property
    def in_english(self) -> str:
        """With what the glossary adds, for a model that knows only English."""
        ideas = [idea for concept in self.concepts for idea in concept.ideas]
        names = dict.fromkeys(each.names["en"][0] for i in ideas for each in (i, *i.related))
        return ", ".join([self.text, *names] if self.language == "en" else names)

    def _concepts(self) -> Iterator[Concept]:
        named: set[int] = set()
        for length in range(glossary.LONGEST_NAME, 0, -1):
            for start in range(len(self._words) - length + 1):
                places = range(start, start + length)
                concept = self._concept(places, is_named=named.issuperset(places))
                if length > 1 and concept.ideas:
                    named.update(places)
                if length == 1 or concept.ideas or (length == 2 and concept.forms):
                    yield concept

    def _concept(self, places: range, *, is_named: bool) -> Concept:
        """`is_named` says that a longer phrase of the glossary has given the words their sense."""
        run = self._words[places.start : places.stop]
        concept = Concept(self.text[run[0].start : run[-1].end], places=places)
        if re.search(r"[,;.:()\n]", concept.typed):
            return concept
        own = tuple(stem(self._typed(word), self._index.language) for word in run)
        if not is_named:
            concept.ideas = _ideas(concept.typed, self.language)
        if len(run) > 1:
            if self._index.presence(own):
                concept.add(own, 1 if concept.ideas else _PHRASE)
        elif not concept.ideas and respelt(folded(concept.typed))[:6] in _FILLER:
            concept.weight = _FILLER_WEIGHT
            concept.add(own, 1)
        else:
            concept.weight = 0.4 if is_named else 1
            self._add_word(concept, own[0])
        for idea in concept.ideas:
            self._add_idea(concept, idea, _SYNONYM)
            for other in idea.related:
                self._add_idea(concept, other, RELATED)
        return concept

    def _add_word(self, concept: Concept, own: str) -> None:
        index = self._index
        concept.add((own,), 1)
        self._add_compounds(concept, own, _COMPOUND)
        for other in index.vocabulary:
            if other[:4] == own[:4] and are_kin(own, other):
                concept.add((other,), _KIN)
        for phrase in _spelt_out(concept.typed, index):
            concept.add(phrase, 1)
        if own not in index.vocabulary and not concept.ideas:
            concept.ideas = _ideas_like(concept.typed, self.language)
            for other in _cognates(own, list(index.vocabulary)):
                concept.add((other,), _COGNATE)
        defining = [term for term, text in index.terms.items() if spaced((own,)) in text]
        if len(defining) <= _MAX_DEFINITIONS and index.vocabulary[own] <= _MAX_DEFINITIONS:
            for term in defining:
                concept.add(stems(term, index.language), _DEFINED)

    def _add_idea(self, concept: Concept, idea: Idea, trust: float) -> None:
        index = self._index
        for name in idea.names_in(index.language):
            phrase = stems(name, index.language)
            concept.add(phrase, trust)
            if len(phrase) == 1:
                self._add_compounds(concept, phrase[0], trust * _COMPOUND)
            if len(phrase) == 1 and index.language not in idea.names:
                for other in _cognates(phrase[0], list(index.vocabulary)):
                    concept.add((other,), trust * _COGNATE)

    def _add_compounds(self, concept: Concept, part: str, trust: float) -> None:
        if self._index.language in COMPOUNDING and len(part) >= _SHORTEST_PART:
            for other in self._index.vocabulary:
                if other.startswith(part) or other.endswith(part):
                    concept.add((other,), trust)

    def _typed(self, word: Word) -> str:
        return self.text[word.start : word.end]


def _language_of(text: str, index: Index) -> str:
    """A few words are too few for a detector, so each language's known words are counted."""
    words = re.findall(r"[^\W\d_]+", text)[: _MAX_WORDS * 2]

    def known(language: str) -> int:
        names = glossary.by_name(language)
        vocabulary = index.vocabulary if language == index.language else ()
        return sum(
            folded(word) in STOP_WORDS.get(language, ())
            or stem(word, language) in vocabulary
            or (stem(word, language),) in names
            for word in words
        )

    return max(dict.fromkeys([index.language, *STOP_WORDS]), key=known)


def _ideas(typed: str, language: str) -> list[Idea]:
    """Every language borrows job titles from English."""
    found = (glossary.by_name(each).get(stems(typed, each)) for each in (language, "en"))
    return next(filter(None, found), [])


def _ideas_like(typed: str, language: str) -> list[Idea]:
    """For a word that nobody knows: its kin in any language, or else the parts of a compound."""
    parts: dict[str, list[Idea]] = {}
    for each in glossary.LANGUAGES:
        names = {name[0]: ideas for name, ideas in glossary.by_name(each).items() if len(name) == 1}
        own = stem(typed, each)
        if alike := _cognates(own, list(names)):
            return names[alike[0]]
        if each == "de":
            heads = [name for name in names if len(name) >= 4 and own.startswith(name)]
            tails = [name for name in names if len(name) >= _SHORTEST_PART and own.endswith(name)]
            longest = [max(some, key=len) for some in (heads, tails) if some]
            parts = {name: names[name] for name in longest if len(own) - len(name) >= 4}
    return [idea for ideas in parts.values() for idea in ideas]


def _cognates(word: str, among: list[str]) -> list[str]:
    if len(word) < 4:
        return []
    alike = process.extract(
        word, among, scorer=fuzz.ratio, processor=respelt, score_cutoff=_COGNATE_LIKENESS, limit=3
    )
    return [other for other, _, _ in alike if respelt(other)[0] == respelt(word)[0]]


def _spelt_out(typed: str, index: Index) -> Iterator[Stems]:
    """The defined terms and parts of headings whose initials an abbreviation has."""
    letters = folded(typed.removesuffix("s"))
    if not typed.removesuffix("s").isupper() or len(letters) < 3:
        return
    titles = [tuple(entry.heading.split()) for entry in index.entries]
    for title in (*titles, *(stems(term, index.language) for term in index.terms)):
        for start in range(len(title)):
            run = title[start : start + len(letters)]
            if "".join(word[0] for word in run) == letters:
                yield run
