"""Scores each provision by the words of a query that it has, and says which."""

from collections import defaultdict
from dataclasses import dataclass

from regulations.relevance import modifiers
from regulations.relevance.exceptions import without_exceptions
from regulations.relevance.index import Entry, Index, heading_of, spaced, title_of
from regulations.relevance.query import RELATED, Concept, Query
from regulations.relevance.words import Stems, folded

# Each further phrase for the same concept adds this much of what the one before it did.
_DIMINISHING = 0.4
_PHRASES_NAMED, _WORTH_NAMING = 2, 0.08
# A matter that only goes with the job is no better a clue for being rare.
_RAREST_RELATED = 0.55
# What a head noun keeps without its modifier, and the modifier's presence that restores it all.
_HEAD_ALONE, _AMPLY_PRESENT = 0.6, 0.8
# What is kept where the modifier is excepted, and by a mere qualifier of a name.
_SLIGHT = 0.2
# A presence that takes a title: the text alone stays below it.
_IN_A_TITLE = 1.0


@dataclass(frozen=True)
class Match:
    concept: Concept
    # The phrase of the law that counted most.
    phrase: Stems
    score: float


def matches(query: Query, index: Index) -> dict[int, list[Match]]:
    """By entry, the best first."""
    found: dict[int, list[Match]] = defaultdict(list)
    narrowed = {head.places: _shares(others, index) for head, others in modifiers.heads(query)}
    slight = {word.places for word in modifiers.qualifying_a_name(query)}
    for concept in query.concepts:
        shares = narrowed.get(concept.places)
        for place, scored in _scores(concept, index).items():
            scored.sort(reverse=True)
            total = sum(score * _DIMINISHING**rank for rank, (score, _) in enumerate(scored))
            if shares:
                total *= shares[place]
            elif concept.places in slight:
                total *= _SLIGHT
            found[place].append(Match(concept, scored[0][1], concept.weight * total))
    return {place: sorted(some, key=lambda each: -each.score) for place, some in found.items()}


def total(found: list[Match], query: Query) -> float:
    """A provision that has all of a few words beats one that has much of one."""
    wanted = {place for each in query.concepts if not each.is_filler for place in each.places}
    met = wanted & {place for each in found for place in each.concept.places}
    return sum(each.score for each in found) * (0.5 + 0.5 * len(met) / max(1, len(wanted)))


def described(found: list[Match], entry: Entry, index: Index) -> list[str]:
    """A sentence for each of the best matches, that a person can check against the text."""
    named: list[Match] = []
    least = max(_WORTH_NAMING, found[0].score / 4) if found else 0
    for match in sorted(found, key=lambda each: -each.score * len(each.phrase) ** 2):
        is_new = all(set(match.phrase).isdisjoint(other.phrase) for other in named)
        if is_new and not match.concept.is_filler and match.score >= least:
            named.append(match)
    return list(filter(None, (_sentence(each, entry, index) for each in named[:_PHRASES_NAMED])))


def _shares(concepts: list[Concept], index: Index) -> list[float]:
    """By entry, what the noun that they modify keeps. Empty if the law has no provision on them."""
    about, excepting = [0.0] * len(index.entries), set()
    for concept in concepts:
        meant = [phrase for phrase, trust in concept.forms.items() if trust > RELATED]
        found = [each for phrase in meant for each in index.presence(phrase).items()]
        if any(strength >= _IN_A_TITLE for _, strength in found):
            excepting |= {place for phrase in meant for place in index.excepting(phrase)}
            for place, strength in found:
                about[place] = max(about[place], min(1, strength / _AMPLY_PRESENT))
    if not any(about):
        return []
    least = (_SLIGHT if place in excepting else _HEAD_ALONE for place in range(len(about)))
    return [low + (1 - low) * its for low, its in zip(least, about, strict=True)]


def _scores(concept: Concept, index: Index) -> dict[int, list[tuple[float, Stems]]]:
    presences = {phrase: index.presence(phrase) for phrase in concept.forms}
    scores: dict[int, list[tuple[float, Stems]]] = defaultdict(list)
    # A rare relative of a common word says no more than the word does.
    commonest = max(
        (len(presences[p]) for p, trust in concept.forms.items() if trust == 1), default=0
    )
    for phrase, presence in presences.items():
        rarity = index.rarity(max(len(presence), 0 if concept.ideas else commonest))
        if concept.forms[phrase] == RELATED:
            rarity = min(rarity, _RAREST_RELATED)
        for place, strength in presence.items():
            scores[place].append((concept.forms[phrase] * rarity * strength, phrase))
    return scores


def _sentence(match: Match, entry: Entry, index: Index) -> str:
    chunk, typed = entry.chunk, match.concept.typed
    content = without_exceptions(chunk.content)

    def quoted(text: str) -> str:
        span = index.first_use(text, match.phrase)
        words = " ".join(text[slice(*span)].split()) if span else ""
        is_as_typed = folded(words)[:5] == folded(typed)[:5]
        return words and f"“{words.lower() if text.isupper() else words}”" + (
            "" if is_as_typed else f" (for “{typed}”)"
        )

    if words := quoted(without_exceptions(heading_of(chunk))):
        return f"Its heading has {words}."
    for division in reversed(chunk.hierarchy_path[1:-1]):
        if words := quoted(title_of(division)):
            return f"It is in {division.partition(' - ')[0]}, whose title has {words}."
    if not (span := index.first_use(content, match.phrase)):
        return ""
    uses, place = entry.subject_matter.count(spaced(match.phrase)), chunk.pinpoint(*span)
    often = {1: "once, in", 2: "twice, first in"}.get(uses, f"{uses} times, first in")
    return f"It has {quoted(content)} {often} {place}."
