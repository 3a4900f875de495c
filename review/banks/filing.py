"""What a question's JSON gains in a bank: its objective, and where a learning system files it."""

from collections.abc import Sequence
from typing import Any

from review.formats.outgoing import shortened
from review.formats.phrases import language_name

Json = dict[str, Any]


class Filing:
    def __init__(self, slug: str, name: str, objectives: Sequence[tuple[str, str]]) -> None:
        """Each objective is an id and a title."""
        self._bank = {"slug": slug, "name": name}
        # No two banks have the same name, but two names may start alike.
        self._heading = name if shortened(name) == name else shortened(name, f" ({slug})")
        self._objectives = objectives
        self._headings = _apart([title for _, title in objectives])

    def fields(self, number: int, language: str) -> Json:
        """For the objective with that number, from 1."""
        uid, title = self._objectives[number - 1]
        return {
            "bank": self._bank,
            "objective": {"id": uid, "number": number, "title": title},
            # The language comes first, so that no draw below the top mixes languages. The heading
            # has no number, so that a new order of objectives leaves a quiz's draws alone.
            "bank_category": [self._heading, language_name(language), self._headings[number - 1]],
        }


def _apart(titles: Sequence[str]) -> list[str]:
    """Short enough for a category, and no two alike."""
    headings: dict[str, str] = {}
    for title in titles:
        heading, repeat = shortened(title), 1
        while heading.casefold() in headings:
            repeat += 1
            heading = shortened(title, f" ({repeat})")
        headings[heading.casefold()] = heading
    return list(headings.values())
