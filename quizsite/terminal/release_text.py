"""Releases in plain words, for the command."""

from collections.abc import Iterator
from typing import Any

from regulations.plurals import counted
from review.differences import DELETED, INSERTED
from review.releases.comparing import KINDS

Json = dict[str, Any]

_MARKS = {DELETED: "[-{}-]", INSERTED: "[+{}+]"}


def listed(release: Json, with_editions: bool = False) -> Iterator[str]:
    yield (
        f"{release['bank']['slug']}/{release['name']}  {release['id']}  {_counts(release)}  "
        f"signed by {release['signed_by']} at {release['signed_at'][:16].replace('T', ' ')} UTC"
    )
    if release["warning"]:
        yield f"  Warning: {release['warning']}"
    if with_editions:
        yield from (f"  {_edition(each)}" for each in release["editions"])


def in_full(release: Json) -> Iterator[str]:
    yield from listed(release)
    yield f"Statement: {release['statement']}"
    yield f"Checksum: {release['checksum']}"
    yield from _contents(release, "Acknowledged shortfalls:")


def previewed(now: Json) -> Iterator[str]:
    yield f"A release of {now['bank']['slug']} would hold {_counts(now)}."
    yield from _contents(now, "Falls short:")
    yield f"To sign exactly this, give --seen {now['seen']}"


def compared(comparison: Json) -> Iterator[str]:
    after = comparison["after"]["name"] if comparison["after"] else "the bank as it is now"
    counts = (f"{count} {kind.replace('_', ' ')}" for kind, count in comparison["counts"].items())
    yield f"From {comparison['before']['name']} to {after}: {', '.join(counts)}."
    for change, editions in comparison["editions"].items():
        yield from (f"Text {change}: {_edition(each)}" for each in editions)
    for each in comparison["settings"]:
        yield f"The bank's {each['name']}: {each['before']} -> {each['after']}"
    for each in comparison["objectives"]:
        yield f"Objective: {_objective(each['before'])} -> {_objective(each['after'])}"
    for kind in KINDS:
        for row in comparison[kind]:
            yield f"{kind.replace('_', ' ').capitalize()}: {row['id']}  {row['question']}"
            if kind == "moved":
                yield f"  {row['from_objective']['title']} -> {row['objective']['title']}"
            for each in row.get("differences", ()):
                words = "".join(_MARKS.get(how, "{}").format(text) for how, text in each["pieces"])
                note = f" ({each['note']})" if each["note"] else ""
                yield f"  {each['label']}{note}: {words}"


def _contents(release: Json, of_shortfalls: str) -> Iterator[str]:
    yield "Objectives:"
    yield from (f"  {each['number']}. {_objective(each)}" for each in release["objectives"])
    yield "Texts of the law:"
    yield from (f"  {_edition(each)}" for each in release["editions"])
    yield of_shortfalls if release["shortfalls"] else "No shortfalls."
    yield from (f"  {each['message']}" for each in release["shortfalls"])


def _counts(release: Json) -> str:
    counts = release["counts"]
    bulk = f", {number} accepted in bulk" if (number := counts.get("accepted_in_bulk")) else ""
    languages = _by_language(counts["by_language"])
    return f"{counted(counts['questions'], 'question')} ({languages}){bulk}"


def _objective(objective: Json | None) -> str:
    if objective is None:
        return "none"
    accepted = _by_language(objective["accepted"])
    return f"{objective['title']} (target {objective['target']}; {accepted})"


def _by_language(counts: dict[str, int]) -> str:
    return ", ".join(f"{code} {count}" for code, count in counts.items())


def _edition(edition: Json) -> str:
    about = ", ".join(filter(None, [edition["language"], edition["date"], edition["file_name"]]))
    return f"{edition['regulation']} ({about})  SHA-256 {edition['sha256']}"
