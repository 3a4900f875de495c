"""Finds releases, and reads their questions as they were frozen."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import Max, QuerySet

from regulations.editions import find_regulation
from regulations.refusals import NotFound, Refused
from review.models import Bank
from review.models.releases import Release, ReleasedQuestion
from review.public_json.rows import among
from review.releases import since

FILTERS = ("objective", "language", "regulation", "provision", "type", "difficulty", "focus", "ids")
_BATCH_SIZE = 250


def find_release(name: str, bank: Bank | None = None) -> Release:
    """By its id, by BANK/NAME, or by a name that only one bank has used."""
    releases = Release.objects.select_related("bank")
    releases = releases.filter(bank=bank) if bank else releases
    known = list(releases.values_list("pk", "uid", "bank__slug", "name"))
    wanted, uid = name_key(name), None
    with suppress(ValueError):
        uid = UUID(name.strip())
    found = [row for row in known if row[1] == uid or name_key(f"{row[2]}/{row[3]}") == wanted]
    found = found or [row for row in known if name_key(row[3]) == wanted]
    if len(found) == 1:
        return releases.get(pk=found[0][0])
    names = ", ".join(f"{slug}/{own}" for _, _, slug, own in (found or known)[-10:])
    if found:
        raise Refused(f"Several banks have a release {name.strip()!r}; name one of {names}.")
    where = f" of {bank.slug}" if bank else ""
    raise NotFound(
        f"There is no release {name[:200]!r}{where}." + (f" Signed: {names}." if names else "")
    )


def find_beside(release: Release, name: str) -> Release:
    """A bare name is looked for in that release's bank first."""
    try:
        return find_release(name, release.bank)
    except NotFound:
        return find_release(name)


def name_key(name: str) -> str:
    """Names that differ only in capitals or spacing are the same."""
    return " ".join(name.split()).casefold()


def listed(bank: Bank | None, on: date | None) -> QuerySet[Release]:
    if on:
        return latest_on(on, bank)
    return bank.releases.all() if bank else Release.objects.all()


def latest_on(day: date, bank: Bank | None = None) -> QuerySet[Release]:
    """For each bank, the last release signed by the end of that day, in UTC."""
    signed = Release.objects.filter(signed_at__date__lte=day)
    signed = signed.filter(bank=bank) if bank else signed
    last = signed.order_by().values("bank").annotate(last=Max("pk")).values("last")
    return Release.objects.filter(pk__in=last).select_related("bank")


def each_json(
    release: Release, filters: Mapping[str, str], after: int = 0, by_law: bool = False
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each with its question's key, from the first above `after`. Bad filters fail at once."""
    found = selected(release, filters).filter(question__gt=after)
    rows = in_batches(found.order_by("position" if by_law else "question"), "question", "json_text")
    return ((pk, json.loads(text)) for pk, text in rows)


def selected(release: Release, filters: Mapping[str, str]) -> QuerySet[ReleasedQuestion]:
    given = {name: str(value) for name, value in filters.items() if value}
    if unknown := sorted(given.keys() - set(FILTERS)):
        raise Refused(f"A release has no filter {unknown[0]!r}; use {', '.join(FILTERS)}.")
    for name, value in given.items():
        if any(each == "\0" or "\ud800" <= each <= "\udfff" for each in value):
            raise Refused(f"{name}: This holds a character that is not text.")
    found = release.questions.all()
    if objective := given.pop("objective", ""):
        found = found.filter(objective=find_objective(release, objective)["number"])
    if ids := given.pop("ids", ""):
        found = found.filter(question__uid__in=_ids(ids))
    if provision := given.pop("provision", ""):
        found = found.filter(provision__iexact=provision)
    if language := given.pop("language", ""):
        found = found.filter(language=language.lower())
    slug = given.get("regulation")
    if slug and slug not in {each["regulation"] for each in release.manifest["editions"]}:
        find_regulation(slug)
    return found.filter(**given)


def find_objective(release: Release, name: str) -> dict[str, Any]:
    """By its id or its number, as they were at signing."""
    objectives: list[dict[str, Any]] = release.manifest["objectives"]
    for objective in objectives:
        if name.strip().lower() in (objective["id"], str(objective["number"])):
            return objective
    raise NotFound(f"There is no objective {name[:40]!r} in the release {release.name!r}.")


def objectives_of(release: Release) -> dict[int, dict[str, Any]]:
    """By the question's key, its objective as it was, with `id`, `number` and `title`."""
    objectives = release.manifest["objectives"]
    rows = release.questions.values_list("question", "objective")
    return {pk: objectives[number - 1] for pk, number in rows}


def in_batches(rows: QuerySet[ReleasedQuestion], *fields: str) -> Iterator[tuple[Any, ...]]:
    """In their order, with only a batch in memory and no cursor left open."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), _BATCH_SIZE):
        batch = keys[start : start + _BATCH_SIZE]
        found = ReleasedQuestion.objects.filter(among("pk", batch)).values_list("pk", *fields)
        by_key = {row[0]: row[1:] for row in found}
        yield from (by_key[pk] for pk in batch)


def warning(release: Release) -> str:
    """Empty, or how many of its questions have since changed. One line of ASCII."""
    return since.of(release).warning


def outdated(release: Release) -> set[int]:
    """The keys of its questions that have since been outdated, corrected or withdrawn."""
    return since.of(release).grave


def _ids(text: str) -> list[UUID]:
    ids = []
    for piece in text.replace(",", " ").split():
        try:
            ids.append(UUID(piece))
        except ValueError:
            raise Refused(f"ids: {piece[:40]!r} is not a question's id.") from None
    return ids
