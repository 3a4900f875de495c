"""The part of an audit that needs no model."""

from collections.abc import Sequence
from dataclasses import dataclass

from generation.audit.reading import Entry
from generation.checks import evidence
from generation.checks.code import check_wording
from generation.checks.findings import Concern, Finding, Severity, verdict
from generation.checks.repeats import gist_of
from generation.checks.similarity import embeddings
from generation.checks.similarity.index import Index
from generation.checks.subject import Subject
from regulations.passages import Passage
from regulations.search import PassageSearch

Pair = tuple[str | int, str | int]


@dataclass(frozen=True)
class Checked:
    entry: Entry
    findings: list[Finding]
    passage: Passage | None
    # "citation" or "search"; empty with no passage.
    found_by: str


def check(entry: Entry, search: PassageSearch | None, regulation: str) -> Checked:
    findings = check_wording(Subject(entry.question, entry.language, regulation), house_style=False)
    if search is None:
        return Checked(entry, findings, None, "")
    words = " ".join([entry.question.stem, entry.question.key_text, *entry.quotes])
    cited = search.by_citation(entry.citation, words) if entry.citation else None
    passage = cited or search.by_words(words)
    problem = None
    if passage is None:
        problem = "No provision of this regulation seems to be about it; give it a citation."
    elif entry.citation and not cited:
        problem = (
            f"The regulation has no “{entry.citation}”; search suggests {passage.chunk.label}."
        )
    elif cited and not search.is_about(cited, words):
        problem = f"It shares few words with {cited.chunk.label}; check that the citation is right."
    findings.append(verdict("provision_found", Concern.KEY, problem, severity=Severity.WARNING))
    if passage and entry.quotes:
        findings.append(evidence.check_quotes(entry.quotes, passage)[1])
    return Checked(entry, findings, passage, ("citation" if cited else "search") if passage else "")


def duplicates_and_enemies(entries: Sequence[Entry]) -> tuple[list[Pair], list[Pair]]:
    gists = [gist_of(entry.question, entry.language) for entry in entries]
    index = Index()
    duplicates: list[Pair] = []
    enemies: list[Pair] = []
    for place, (gist, vector) in enumerate(zip(gists, embeddings.embed(gists), strict=True)):
        entry, matches = entries[place], index.match(gist, vector)
        for pairs, found in ((duplicates, matches.duplicates), (enemies, matches.enemies)):
            others = (entries[each] for each in sorted(found))
            pairs += [(o.id, entry.id) for o in others if not _are_variants(o, entry)]
        index.add(place, gist, vector)
    return duplicates, enemies


def _are_variants(one: Entry, other: Entry) -> bool:
    return bool(one.family) and one.family == other.family
