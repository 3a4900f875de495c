"""Has a model improve on the outline that search made."""

import itertools
import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from generation.agents import proposer
from generation.calling import Caller
from regulations.models import Chunk
from regulations.relevance import topics
from regulations.relevance.housekeeping import OF_A_BODY
from regulations.relevance.index import title_of
from review.banks.outline import Aim, Item, Outline, share_out
from review.banks.ranked_law import as_title

_NOT_CHOSEN = "The model did not choose it."
_LEADS_A_LINE, _LEADS_FOR_THE_AUDIENCE = 2, 12


@dataclass(frozen=True)
class Shortlist:
    """What the model chooses from: by key, each provision as search found it and as it is shown."""

    laws: dict[str, str]
    items: dict[str, Item]
    offers: dict[str, proposer.Offer]


def shortlist(found: Outline) -> Shortlist:
    """The laws take turns, so that a long one cannot crowd out a short one."""
    of_bodies = [item for item in found.left_out if item.reason in OF_A_BODY]
    proposed = [item for aim in found.objectives for item in aim.items]
    by_law: dict[str, dict[int, Item]] = {}
    for item in (*proposed, *found.ranking, *of_bodies):
        by_law.setdefault(item.regulation, {}).setdefault(item.provision, item)
    turns = itertools.chain(*itertools.zip_longest(*(law.values() for law in by_law.values())))
    chosen = {
        i.provision: i for i in itertools.islice(filter(None, turns), proposer.MAX_PROVISIONS)
    }
    chunks = Chunk.objects.filter(
        edition__uid__in={item.edition for item in chosen.values()}, provision__in=chosen
    )
    letters = dict(zip(by_law, _letters(), strict=False))
    marked = {item.provision for item in of_bodies}
    listed = Shortlist({}, {}, {})
    for chunk in chunks.select_related("edition"):
        item = chosen[chunk.provision_id]
        letter, divisions = letters[item.regulation], chunk.hierarchy_path[1:-1]
        key, division = f"{letter}: {item.label}", title_of(divisions[-1]) if divisions else ""
        listed.laws[letter], listed.items[key] = chunk.edition.title, item
        is_marked = item.provision in marked
        listed.offers[key] = proposer.Offer(item.heading, division, chunk.content, is_marked)
    return listed


def improved(
    caller: Caller, found: Outline, listed: Shortlist, audience: str, syllabus: str, wanted: int
) -> Outline:
    """Search's objectives stay for a regulation or a line that the model's leave uncovered."""
    lines = topics.lines_of(syllabus)
    shown = lines[: proposer.MAX_LINES]
    leads = _leads(found, listed, shown)
    reply = proposer.propose(caller, audience, shown, wanted, listed.laws, listed.offers, leads)
    aims = [_aim(objective, listed.items, shown) for objective in reply.objectives]
    unseen = set(lines) - set(shown)
    rest = [aim for aim in found.objectives if unseen.intersection(aim.lines)]
    covered = {slug for aim in (*aims, *rest) for slug in aim.regulations}
    forgotten = [a for a in found.objectives if not a.lines and not a.regulations <= covered]
    aims += _on_the_models_scale(rest + forgotten, found, aims)
    share_out(aims, wanted)
    choices = [choice for objective in reply.objectives for choice in objective.provisions]
    ranking = _ranking(choices, listed.items, found)
    met = {line for aim in aims for line in aim.lines} | set(found.unread)
    ranked = {item.provision for item in ranking}
    return Outline(
        objectives=aims,
        ranking=ranking,
        left_out=[item for item in found.left_out if item.provision not in ranked],
        unsupported=[line for line in lines if line not in met],
        unread=found.unread,
        unmatched=[slug for slug in found.unmatched if slug not in covered],
        empty=[slug for slug in found.empty if slug not in covered],
    )


def _leads(found: Outline, listed: Shortlist, lines: list[str]) -> list[str]:
    keys = {item.provision: key for key, item in listed.items.items()}
    leads = [
        (f"line {lines.index(line) + 1}", item)
        for aim in found.objectives
        for line in aim.lines
        for item in aim.items[:_LEADS_A_LINE]
        if line in lines
    ]
    leads += [("the audience", item) for item in found.ranking[:_LEADS_FOR_THE_AUDIENCE]]
    return [
        f"For {what}, [{keys[i.provision]}]: {i.reason}" for what, i in leads if i.provision in keys
    ]


def _aim(
    objective: proposer.ProposedObjective, items: Mapping[str, Item], lines: Sequence[str]
) -> Aim:
    return Aim(
        title=as_title(objective.title),
        items=[items[choice.key].because(choice.reason) for choice in objective.provisions],
        weight=objective.weight,
        lines=[lines[number - 1] for number in objective.syllabus_lines],
    )


def _on_the_models_scale(kept: list[Aim], found: Outline, chosen: list[Aim]) -> list[Aim]:
    """They keep the share of the whole that search gave them, up to half."""
    whole, own = sum(aim.weight for aim in found.objectives), sum(aim.weight for aim in kept)
    if not (kept and chosen):
        return kept
    scale = sum(aim.weight for aim in chosen) / max(whole - own, own)
    return [aim.model_copy(update={"weight": aim.weight * scale}) for aim in kept]


def _ranking(
    choices: list[proposer.Choice], items: Mapping[str, Item], found: Outline
) -> list[Item]:
    places = {item.provision: place for place, item in enumerate(found.ranking)}
    choices.sort(key=lambda c: (-c.relevance, places.get(items[c.key].provision, len(places))))
    ranking: dict[int, Item] = {}
    for choice in choices:
        ranking.setdefault(items[choice.key].provision, items[choice.key].because(choice.reason))
    offered = {item.provision for item in items.values()}
    for item in found.ranking:
        reason = f"{_NOT_CHOSEN} {item.reason}" if item.provision in offered else item.reason
        ranking.setdefault(item.provision, item.because(reason))
    return list(ranking.values())


def _letters() -> "itertools.chain[str]":
    pairs = map("".join, itertools.product(string.ascii_uppercase, repeat=2))
    return itertools.chain(string.ascii_uppercase, pairs)
