"""A provision as a tree of its paragraphs and points, named alike in every language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from string import ascii_lowercase

from regulations import numbering
from regulations.chunks import ParsedChunk

_STEP = re.compile(r", “[^”]*”|\(([^()]*)\)|, ([^,(]+)|\.([^.,(]+)")
_GREEK_UNITS = ["", *"α β γ δ ε στ ζ η θ".split()]
_GREEK = [ten + unit for ten in ("", "ι", "κ", "λ") for unit in _GREEK_UNITS][1:]
_BULGARIAN = list("абвгдежзийклмнопрстуфхцчшщюя")
_SPANISH = list("abcdefghijklmnñopqrstuvwxyz")
# Some texts in these languages go from (i) to (l), or from (j) to (l).
_MAY_SKIP = {"it": "jk", "pt": "k"}


@dataclass
class Place:
    # Its own lines, without those of the points under it.
    lines: list[int] = field(default_factory=list)
    points: dict[str, "Place"] = field(default_factory=dict)

    def all_lines(self) -> list[int]:
        below = (line for point in self.points.values() for line in point.all_lines())
        return sorted([*self.lines, *below])


def steps_of(chunk: ParsedChunk, line: int) -> list[str]:
    """["1", "a"] for a line of Article 5(1)(a). A defined term is no step."""
    rest = chunk.units[line].pinpoint.removeprefix(chunk.label)
    steps: list[str] = []
    for match in _STEP.finditer(rest):
        name = match[1] or match[2] or match[3] or ""
        if match[2] and not name[0].isdigit():
            # "Section A" and "Abschnitt A".
            name = "part " + name.rpartition(" ")[2]
        steps += filter(None, name.split("."))
    return steps


def tree_of(chunk: ParsedChunk, lines: Iterable[int], language: str) -> Place:
    root = Place()
    for line in lines:
        place = root
        for step in steps_of(chunk, line):
            place = place.points.setdefault(step, Place())
        place.lines.append(line)
    _rename(root, language)
    return root


def _rename(place: Place, language: str) -> None:
    alphabet = _alphabet(list(place.points), language)
    renamed = {_in_latin(name, alphabet): point for name, point in place.points.items()}
    if len(renamed) == len(place.points):
        place.points = renamed
    for point in place.points.values():
        _rename(point, language)


def _alphabet(names: list[str], language: str) -> list[str]:
    for letters in (_GREEK, _BULGARIAN):
        if any(name in letters for name in names):
            return letters
    if "ñ" in names:
        return _SPANISH
    skipped = _MAY_SKIP.get(language, "")
    if "l" in names and not set(skipped) & set(names):
        return [letter for letter in ascii_lowercase if letter not in skipped]
    return list(ascii_lowercase)


def _in_latin(name: str, alphabet: list[str]) -> str:
    if name.startswith("part "):
        mark = name.removeprefix("part ").translate(numbering.LOOKALIKES).lower()
        return "part " + _in_latin(mark, _alphabet([mark], ""))
    if name[0].isdigit():
        # "1 bis" and "1α" are "1a".
        return numbering.article_number(name) or name
    # An inserted point is two letters: "(ba)".
    for letters in ([name], [name[:-1], name[-1]]):
        if all(letter in alphabet[: len(ascii_lowercase)] for letter in letters):
            return "".join(ascii_lowercase[alphabet.index(letter)] for letter in letters)
    return name
