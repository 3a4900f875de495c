"""Fetches a URL or a CELEX number."""

import asyncio
import re
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from regulations.fetching import celex, consolidations
from regulations.fetching.addresses import CannotFetch, web_url
from regulations.fetching.download import SAVE_IT, download
from regulations.refusals import Refused

# For everything: look-ups, redirects and the content.
MAX_SECONDS = 120.0

T = TypeVar("T")


class NotPublished(Refused):
    """The Publications Office has no such text, or none in that language."""


@dataclass(frozen=True)
class Fetched:
    data: bytes
    name: str
    # Where a person can read it.
    url: str


def is_address(source: str) -> bool:
    """Whether a command's argument is something to fetch, and not a path."""
    return bool(re.match(rf"{celex.PREFIX}|[a-z][a-z0-9+.-]+://", source, re.IGNORECASE))


def normalised(source: str, language: str = "") -> str:
    """The source as `fetch` takes it, with its language. Opens no connection."""
    with _refusing(source):
        return str(_target(source, language))


def fetch(source: str, language: str = "") -> Fetched:
    """`language` chooses among the texts of an EU act."""
    with _refusing(source):
        target = _target(source, language)
        getting = download(target, {}) if isinstance(target, str) else celex.download_act(target)
        found = asyncio.run(_in_time(getting))
    return Fetched(found.data, found.name, target if isinstance(target, str) else target.page)


def act_of(source: str) -> celex.Act | None:
    """None for an ordinary address."""
    with _refusing(source):
        target = _target(source, "")
    return None if isinstance(target, str) else target


def consolidated_versions(act: celex.Act) -> list[consolidations.Version]:
    with _refusing(f"the list of consolidated versions of {act.number}"):
        return asyncio.run(_in_time(consolidations.versions_of(act)))


def _target(source: str, language: str) -> celex.Act | str:
    if act := celex.act_named(source.strip(), language):
        return act
    if not is_address(source.strip()):
        raise CannotFetch("give an address that starts with http:// or https://, or a CELEX number")
    url = web_url(source.strip())
    return celex.act_at(url, language) or str(url)


async def _in_time(getting: Awaitable[T]) -> T:
    # Cancelling bounds a server that sends a byte now and then; a socket's timeout would not.
    try:
        async with asyncio.timeout(MAX_SECONDS):
            return await getting
    except TimeoutError:
        raise CannotFetch(f"it took more than {MAX_SECONDS:g} seconds. {SAVE_IT}") from None


@contextmanager
def _refusing(source: str) -> Iterator[None]:
    try:
        yield
    except CannotFetch as error:
        without_password = re.sub(r"(?<=//)[^/]*@", "", source, count=1)
        message = f"Cannot fetch {without_password[:200]}: {error}."
        refusal = NotPublished if isinstance(error, celex.NoText) else Refused
        raise refusal("".join(filter(str.isprintable, message))) from None
