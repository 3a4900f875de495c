"""What a proposal holds, and how it shares out a bank's questions."""

import heapq
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

# More than this for each rule that a provision states, and questions repeat each other.
_QUESTIONS_A_RULE = 1.5


class Item(BaseModel):
    """A provision, and why it is where it is."""

    provision: int
    regulation: str
    label: str
    heading: str
    # These two lead to its text.
    edition: str
    position: int
    # About how many rules it states.
    rules: float
    # For one that is left out, a `housekeeping.Kind`.
    reason: str

    def because(self, reason: str) -> "Item":
        return self.model_copy(update={"reason": reason})

    def to_json(self) -> dict[str, str]:
        named = {"regulation": self.regulation, "provision": self.label}
        return named | {"heading": self.heading, "reason": self.reason}


class Aim(BaseModel):
    """A proposed objective."""

    title: str
    items: list[Item]
    weight: float
    target: int = 0
    # The lines of the syllabus that it stands for.
    lines: list[str] = []

    @property
    def regulations(self) -> set[str]:
        return {item.regulation for item in self.items}


class Outline(BaseModel):
    objectives: list[Aim] = []
    ranking: list[Item] = []
    left_out: list[Item] = []
    # Lines of the syllabus that no provision was found for, and those beyond a bank's limit.
    unsupported: list[str] = []
    unread: list[str] = []
    # Regulations that hardly have the audience's words, and those with nothing to ask about.
    unmatched: list[str] = []
    empty: list[str] = []

    def to_json(self) -> dict[str, Any]:
        return {
            "objectives": [
                {
                    "title": aim.title,
                    "target": aim.target,
                    "syllabus_lines": aim.lines,
                    "provisions": [item.to_json() for item in aim.items],
                }
                for aim in self.objectives
            ],
            "ranking": [item.to_json() for item in self.ranking],
            "left_out": [item.to_json() for item in self.left_out],
            "unsupported_lines": self.unsupported + self.unread,
        }


def share_out(aims: Sequence[Aim], wanted: int) -> None:
    """By weight, and to the full number. Each regulation, and then each aim, gets one first."""
    by_weight = sorted(aims, key=lambda aim: -aim.weight)
    leaders = {slug: aim for aim in reversed(by_weight) for slug in aim.regulations}
    firsts = sorted(by_weight, key=lambda aim: all(aim is not each for each in leaders.values()))
    for place, aim in enumerate(firsts):
        aim.target = int(place < wanted)

    def claim(place: int) -> tuple[bool, float, int]:
        aim = aims[place]
        room = _QUESTIONS_A_RULE * sum(item.rules for item in aim.items)
        is_full = aim.target >= room
        # Highest averages (Sainte-Laguë). Once all are full, the rest goes by size.
        return is_full, -(room if is_full else aim.weight) / (2 * aim.target + 1), place

    queue = sorted(map(claim, range(len(aims))))
    for _ in range(wanted - len(aims) if aims else 0):
        place = queue[0][-1]
        aims[place].target += 1
        heapq.heapreplace(queue, claim(place))
