"""A bank, its proposal and its estimate, in lines for the terminal. Each takes the JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

from regulations.plurals import counted

Json = dict[str, Any]

_RANKED_SHOWN = 20
_PLACES_SHOWN = 5


def listed(bank: Json) -> str:
    return f"{bank['slug']}  {bank['name']}  {_coverage(bank)}"


def in_full(bank: Json, unusable: Mapping[tuple[str, str], str]) -> Iterator[str]:
    """`unusable` says why, by a provision's regulation and label."""

    def named(one: Json) -> str:
        why = unusable.get((one["regulation"], one["label"]))
        return f"{one['regulation']} {one['label']}" + (f" ({why})" if why else "")

    yield f"{bank['name']} ({bank['slug']}), for {bank['audience']}"
    yield f"Regulations: {', '.join(bank['regulations'])}"
    yield f"Languages: {', '.join(bank['languages'])}"
    if not bank["objectives"]:
        yield "It has no objectives yet."
        return
    yield f"Accepted: {_coverage(bank)}"
    for each in bank["objectives"]:
        yield f"\n{each['number']}. {each['title']}"
        yield f"   {_coverage(each)}"
        provisions = map(named, each["provisions"])
        yield f"   {', '.join(provisions) or 'No provisions'}"


def proposed(proposal: Json) -> Iterator[str]:
    by = f"{proposal['model']}, cost {_dollars(proposal['cost_usd'])}"
    yield f"Proposed by {by if proposal['method'] == 'model' else 'search, with no model'}."
    for number, each in enumerate(proposal["objectives"], 1):
        yield f"\n{number}. {each['title']} ({counted(each['target'], 'question')})"
        yield from (f"   {_provision(one)}" for one in each["provisions"])
    if not proposal["objectives"]:
        yield "No provision fits the audience. Describe it in the law's words, or add a syllabus."
    if ranking := proposal["ranking"][:_RANKED_SHOWN]:
        yield "\nMost relevant first:"
        for number, one in enumerate(ranking, 1):
            yield f"{number:>3}. {one['regulation']} {one['provision']}  {one['heading']}"
    for line in proposal["unsupported_lines"]:
        yield f"No provision was found for this syllabus line, though there may be one: {line}"


def estimated(estimate: Json) -> Iterator[str]:
    writing = estimate["writing"]
    cost = f"about {counted(writing['calls'], 'call')}, cost {_dollars(writing['cost_usd'])}"
    how = "rule-based, at no cost" if estimate["rule_based"] else cost
    yield f"To write: {counted(writing['questions'], 'question')}, {how}."
    for each in estimate["translating"]:
        yield (
            f"To translate into {each['language']}: {each['questions_now']} now and "
            f"{each['questions_later']} once accepted, cost {_dollars(each['cost_usd'])}."
        )
    yield f"In all, if nothing is rejected: cost {_dollars(estimate['cost_usd'])}."
    yield f"The provisions support about {counted(estimate['supports'], 'distinct question')}."
    for each in estimate["objectives"]:
        figures = f"{each['missing']} of {each['target']} missing; supports {each['supports']}"
        yield f"  {each['title']}: {figures}"
    for act in estimate["other_acts"]:
        places = [place["pinpoint"] for place in act["places"]]
        shown = ", ".join(places[:_PLACES_SHOWN] + ["…"] * (len(places) > _PLACES_SHOWN))
        name = act["act"] or act["kind"].replace("_", " ")
        yield f"Not loaded: {name}, named in {act['regulation']} {shown}."
    yield from (f"Warning: {warning}" for warning in estimate["warnings"])


def _coverage(part: Json) -> str:
    def in_language(code: str, figures: Json) -> str:
        rest = [f"{figures[n]} {n}" for n in ("waiting", "outdated", "missing") if figures[n]]
        return ", ".join([f"{code} {figures['accepted']} of {part['target']}", *rest])

    return "; ".join(in_language(*each) for each in part["coverage"].items())


def _provision(one: Json) -> str:
    return f"{one['regulation']} {one['provision']}: {one['reason']}"


def _dollars(cost: float | None) -> str:
    return "unknown" if cost is None else f"${cost:,.2f}"
