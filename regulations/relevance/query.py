"""Turns what a person typed into the words that one law uses for it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from regulations.relevance import glossary, guessing
from regulations.relevance.glossary import Idea
from regulations.relevance.index import Index, spaced
from regulations.relevance.words import (
    COMPOUNDING,
    Stems,
    Word,
    are_kin,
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
_LONGEST_AFFIX = 3
_MAX_WORDS = 80
_MAX_DEFINITIONS = 3
# They say that there is an audience or a course, and not which.
_FILLER_WORDS = """
    staff employees personnel people persons team members department company firm organisation
    business managers officers agents clerks specialists professionals colleagues new newly junior
    senior work working use using handle handling deal help need know understand explain describe
    identify apply learn able basic basics introduction overview module unit lesson week part rules
    key main general course including responsible mitarbeiter mitarbeitende abteilung unternehmen
    neue kennen verstehen grundlagen einführung modul salariés employés équipe entreprise
    get getting keep keeping make making send sending count counts one two three four five six
    seven eight nine ten everyone everybody learners participants good best correct proper valid
    responsables collaborateurs connaître comprendre empleados empresa
"""
_FILLER = frozenset(
    stem(word, code) for word in _FILLER_WORDS.split() for code in ("en", "de", "fr")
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
    # Of a compound, the part that narrows down the rest.
    first_part: "Concept | None" = None

    @property
    def is_filler(self) -> bool:
        return self.weight == _FILLER_WEIGHT

    def add(self, phrase: Stems, trust: float) -> None:
        if phrase:
            self.forms[phrase] = max(trust, self.forms.get(phrase, 0))


class Query:
    def __init__(self, text: str, index: Index) -> None:
        self.text, self._index = unicodedata.normalize("NFC", text), index
        self._told = guessing.language_of(self.text, index)
        self.language = self._told or "en"
        self._words = list(words_in(self.text, self.language))[:_MAX_WORDS]
        found = {each.typed.casefold(): each for each in self._concepts()}
        self.concepts = list(found.values())

    def text_before(self, place: int) -> str:
        return self.text[: self._words[place].start]

    def text_between(self, place: int, later: int) -> str:
        return self.text[self._words[place].end : self._words[later].start]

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
            concept.ideas = guessing.ideas_named(concept.typed, self.language)
        if len(run) > 1:
            if self._index.presence(own):
                concept.add(own, 1 if concept.ideas else _PHRASE)
        elif not concept.ideas and run[0].stem in _FILLER:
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
            if other[:4] == own[:4] and are_kin(own, other, index.language):
                # A law that has the word itself means something else by its relatives.
                concept.add((other,), _KIN / 2 if index.vocabulary[own] > 2 else _KIN)
        for phrase in guessing.spelt_out(concept.typed, index):
            concept.add(phrase, 1)
        if own not in index.vocabulary and not concept.ideas:
            concept.ideas = guessing.ideas_like(concept.typed, is_english=self._told == "en")
            concept.first_part = self._first_part(concept, own)
            is_foreign = self._told != index.language
            for other in guessing.cognates(own, list(index.vocabulary)) if is_foreign else ():
                concept.add((other,), _COGNATE)
        defining = [term for term, text in index.terms.items() if spaced((own,)) in text]
        if len(defining) <= _MAX_DEFINITIONS and index.vocabulary[own] <= _MAX_DEFINITIONS:
            for term in defining:
                concept.add(stems(term, index.language), _DEFINED)

    def _first_part(self, compound: Concept, own: str) -> Concept | None:
        part = Concept(compound.typed)
        for idea in compound.ideas[:-1]:
            if any(own.startswith(stem(name, "de")) for name in idea.names_in("de")):
                self._add_idea(part, idea, _SYNONYM)
        return part if part.forms else None

    def _add_idea(self, concept: Concept, idea: Idea, trust: float) -> None:
        index = self._index
        for name in idea.names_in(index.language):
            phrase = stems(name, index.language)
            concept.add(phrase, trust)
            if len(phrase) == 1:
                self._add_compounds(concept, phrase[0], trust * _COMPOUND)
            if len(phrase) == 1 and index.language not in idea.names:
                for other in guessing.cognates(phrase[0], list(index.vocabulary)):
                    concept.add((other,), trust * _COGNATE)

    def _add_compounds(self, concept: Concept, part: str, trust: float) -> None:
        if self._index.language in COMPOUNDING and len(part) >= guessing.SHORTEST_PART:
            for other in self._index.vocabulary:
                is_long_enough = len(other) - len(part) > _LONGEST_AFFIX
                if is_long_enough and (other.startswith(part) or other.endswith(part)):
                    concept.add((other,), trust)

    def _typed(self, word: Word) -> str:
        return self.text[word.start : word.end]
