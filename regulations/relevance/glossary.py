"""Leads from the words of a job to the words of a law, also in another language."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from regulations.relevance.words import Stems, stems

LANGUAGES = ("en", "de", "fr", "es")
LONGEST_NAME = 4


@dataclass(frozen=True, eq=False)
class Idea:
    # By language.
    names: dict[str, tuple[str, ...]]
    # What people who have this in their job deal with, in English.
    matters: tuple[str, ...] = ()

    def names_in(self, language: str) -> tuple[str, ...]:
        """English ones for a language that is not listed, where they may still find kin."""
        return self.names.get(language) or self.names["en"]

    @property
    def related(self) -> list["Idea"]:
        known = by_name("en")
        return [known.get(stems(name, "en"), [Idea({"en": (name,)})])[0] for name in self.matters]


@cache
def by_name(language: str) -> dict[Stems, list[Idea]]:
    found: dict[Stems, list[Idea]] = defaultdict(list)
    for idea in ideas():
        for name in {stems(name, language) for name in idea.names.get(language, ())}:
            found[name].append(idea)
    return dict(found)


@cache
def ideas() -> list[Idea]:
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    return [_idea(line) for line in lines if line and not line.startswith("#")]


def _idea(line: str) -> Idea:
    names, _, matters = line.partition(">")
    columns = map(_listed, names.split("|"))
    return Idea(dict(zip(LANGUAGES, columns, strict=True)), _listed(matters))


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))
