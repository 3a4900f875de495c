"""Fetches what a watch's source holds now, and judges it. Uses no database."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.utils import timezone

from regulations.chunks import Document, ParsedChunk, UnreadableFile
from regulations.fetching import sources
from regulations.fetching.celex import Act
from regulations.fetching.consolidations import Version, version_named
from regulations.fetching.sources import Fetched, NotPublished
from regulations.ingest import printable_name
from regulations.models import Edition
from regulations.refusals import Refused
from regulations.uploads.separate_process import parse_apart
from review.models.watches import Watch
from review.watching import wording
from review.watching.furniture import restless_shapes, without_shapes
from review.watching.wording import Stored

Outcome = Watch.Outcome

# Of the versions that apply already, and again of those to come.
_VERSIONS_TRIED = 3


@dataclass(frozen=True)
class Known:
    """What the site holds of the text, as the check begins."""

    source: str
    current: Stored
    others: Sequence[Stored]
    # The ids of the others that were current once.
    replaced: set[int]
    digests: set[str]
    # The labels of front and back matter that counts as law.
    relied_on: set[str]


@dataclass(frozen=True)
class NewText:
    file: Fetched
    sha256: str
    document: Document
    applies_from: date | None
    digest: str = ""


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    # Only if the outcome is "staged", which it is yet to be.
    text: NewText | None = None
    awaited_version: str = ""
    # The stored text that the source has, unless that is the current one.
    same_as: Edition | None = None


def look(known: Known) -> Finding:
    """Raises `Refused` or `UnreadableFile` if the source does not give the act."""
    if act := sources.act_of(known.source):
        return _look_in_cellar(act, known)
    finding = _judge(sources.fetch(known.source), known)
    if (text := finding.text) and (shapes := _restless_shapes(known.source, text)):
        return _compare(text, known, shapes)
    return finding


def _restless_shapes(source: str, text: NewText) -> set[str]:
    """Fetches again, to tell furniture that no pattern knows from a change in the law."""
    try:
        again = sources.fetch(source)
        if again.data == text.file.data:
            return set()
        return restless_shapes(text.document.chunks, parse_apart(again.data, again.name).chunks)
    except (Refused, UnreadableFile):
        return set()


def _look_in_cellar(act: Act, known: Known) -> Finding:
    """First the version that applies today. If that is nothing new, the next one to apply."""
    fetched = {each.edition.source_url for each in (known.current, *known.others)}
    finding, awaited = Finding(Outcome.UNCHANGED), ""
    for versions in _candidates(act, known):
        for version in versions:
            wanted = Act(version.number, act.language)
            try:
                file = sources.fetch(str(wanted))
            except NotPublished:
                # It was there before, so this is a fault, and no reason to stage an older one.
                if wanted.page in fetched:
                    raise
                awaited = awaited or version.number
                continue
            found = _judge(file, known, version.day)
            if found.text:
                return replace(found, awaited_version=awaited)
            finding = found if finding.outcome == Outcome.UNCHANGED else finding
            break
    return replace(finding, awaited_version=awaited)


def _candidates(act: Act, known: Known) -> Iterator[list[Version]]:
    # The current text's own date counts as new: a corrigendum is consolidated under that date.
    since = loaded.day if (loaded := version_named(act.number)) else date.min
    if not known.current.edition.source_url:
        # It was uploaded since, and may be later than the version that was loaded.
        since = max(since, known.current.edition.date or date.min)
    versions = [each for each in sources.consolidated_versions(act) if each.day >= since]
    today = max(timezone.localdate(), since)
    yield [each for each in reversed(versions) if each.day <= today][:_VERSIONS_TRIED]
    yield [each for each in versions if each.day > today][:_VERSIONS_TRIED]


def _judge(file: Fetched, known: Known, applies_from: date | None = None) -> Finding:
    sha256, stored = hashlib.sha256(file.data).hexdigest(), [known.current, *known.others]
    if same := next((each for each in stored if each.edition.sha256 == sha256), None):
        return _nothing_new(same, known)
    document = parse_apart(file.data, printable_name(file.name))
    if objection := wording.objection(known.current, document):
        raise Refused(objection)
    # Its words are largely the current text's, whose language staff may have corrected.
    document = replace(document, language=known.current.edition.language)
    return _compare(NewText(file, sha256, document, applies_from), known, set())


def _compare(text: NewText, known: Known, ignored: set[str]) -> Finding:
    def steady(chunks: Sequence[ParsedChunk]) -> Sequence[ParsedChunk]:
        return without_shapes(chunks, ignored) if ignored else chunks

    chunks = steady(text.document.chunks)
    for each in (known.current, *known.others):
        if wording.says_the_same(steady(each.chunks), chunks, known.relied_on):
            return _nothing_new(each, known)
    digest = wording.digest(chunks, known.relied_on)
    if digest in known.digests:
        return Finding(Outcome.SET_ASIDE)
    return Finding(Outcome.STAGED, replace(text, digest=digest))


def _nothing_new(same: Stored, known: Known) -> Finding:
    if same is known.current:
        return Finding(Outcome.UNCHANGED)
    was_replaced = same.edition.pk in known.replaced
    outcome = Outcome.SET_ASIDE if was_replaced else Outcome.ALREADY_STAGED
    return Finding(outcome, same_as=same.edition)
