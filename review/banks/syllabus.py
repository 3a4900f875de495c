"""Makes an objective of each line of a syllabus, by search."""

import math
import re
from collections.abc import Sequence

from regulations.references import references_in
from regulations.relevance import topics
from regulations.relevance.ranking import Ranked
from review.banks.outline import Aim, Item
from review.banks.ranked_law import AMPLE_RULES, Law, as_title, rules_in

# A provision is proposed if it scores this share of the line's best.
_NEAR_A_LINES_BEST = 0.6
_MOST_A_LINE = 5


def aims_of(lines: Sequence[str], laws: Sequence[Law]) -> tuple[list[Aim], list[str]]:
    found = {line: _supporting(line, laws) for line in lines}
    # A provision's questions count for one objective, so it goes to the line that it suits best.
    taken = {items[0].provision for items in found.values() if items}
    taken |= {i.provision for items in found.values() for i in items if _is_named(i)}
    aims = []
    for line, items in found.items():
        # A line keeps whatever it names, though.
        free = (i for i in items[1:] if _is_named(i) or i.provision not in taken)
        own = [*items[:1], *free]
        taken.update(item.provision for item in own)
        if own:
            weight = math.sqrt(min(AMPLE_RULES, rules_in(own)))
            aims.append(Aim(title=_title_of(line), items=own, weight=weight, lines=[line]))
    return aims, [line for line, items in found.items() if not items]


def _supporting(line: str, laws: Sequence[Law]) -> list[Item]:
    words = set(re.findall(r"\w+", line.casefold()))
    if named := [law for law in laws if law.short_names & words]:
        names = "|".join(re.escape(name) for law in named for name in law.short_names)
        line = re.sub(rf"\b(?:{names})\b", "", line, flags=re.IGNORECASE)
        if topics.is_bare(line, named[0].index):
            return named[0].items(named[0].ranking.ranked[:_MOST_A_LINE])
    scored = []
    for law in named or laws:
        relevance = {each.chunk.label: each.score for each in law.ranking.ranked}
        for each in topics.supporting(line, law.index, law.excluded):
            # Among provisions on the same topic, the audience's own come first.
            favour = 1 + min(1.5, relevance.get(each.chunk.label, 0))
            is_cited = each.score >= topics.CITED
            scored.append((each.score if is_cited else each.score * favour, each, law))
    if not scored:
        return []
    scored.sort(key=lambda found: -found[0])
    best = scored[0][0]
    if best >= topics.CITED:
        return _of_one_law([found[1:] for found in scored if found[1].score >= topics.CITED])
    near = [found for found in scored[:_MOST_A_LINE] if found[0] >= _NEAR_A_LINES_BEST * best]
    return [law.item(each.chunk, each.reason) for _, each, law in near]


def _of_one_law(cited: Sequence[tuple[Ranked, Law]]) -> list[Item]:
    """The law that has most of the numbers, and then most of the line's words under them."""
    by_law = {law: [each for each, own in cited if own is law] for _, law in cited}
    law = max(by_law, key=lambda own: sum(each.score for each in by_law[own]))
    rivals = ", ".join(own.slug for own in by_law if own is not law)
    doubt = f" It names no law, so check that it does not mean {rivals}." if rivals else ""
    return [law.item(each.chunk, each.reason + doubt) for each in law.in_order(by_law[law])]


def _is_named(item: Item) -> bool:
    return item.reason.startswith(topics.NAMED)


def _title_of(line: str) -> str:
    """Without a closing citation in brackets, since the title becomes a category in exports."""
    topic, _, bracketed = line.partition(" (")
    return as_title(topic if line.endswith(")") and any(references_in(bracketed)) else line)
