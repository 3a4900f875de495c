"""Signs a release, which freezes the bank's accepted questions with their record."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from importlib import metadata
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext

from regulations.refusals import Conflict, Refused
from review import bank as live_bank
from review import permissions
from review.models import Bank, BankChange, Review
from review.models.releases import Release, ReleasedQuestion
from review.people import name_on_record
from review.record.building import records
from review.record.extract import NOBODY
from review.releases import files, preview, shortfalls
from review.releases.reading import name_key
from review.releases.snapshot import Entry

MAX_NAME, MAX_STATEMENT = 100, 4000
_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
# These make a text read otherwise than it is stored, or two names look alike.
_DIRECTION_CONTROLS = "\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"
_ZERO_WIDTH = "\u00ad\u200b\u2060-\u2064\ufeff"
_SHORTFALLS_NAMED = 10


def sign(
    bank: Bank, user: User, name: str, statement: str, *, acknowledge: bool = False, seen: str = ""
) -> Release:
    """`seen` is that of the preview that they looked at. With none, they sign what is there."""
    return Signing(bank, user, name, statement, acknowledge=acknowledge, seen=seen).freeze()


class Signing:
    """Making one checks the request and reads the record, which is slow, with no lock held."""

    def __init__(
        self, bank: Bank, user: User, name: str, statement: str, *, acknowledge: bool, seen: str
    ) -> None:
        if not user.has_perm(permissions.MANAGE_BANKS):
            raise Refused(
                gettext("%(user)s may not sign a release; that needs the Editor role.")
                % {"user": user.username}
            )
        self._bank, self._user, self._acknowledge, self._seen = bank, user, acknowledge, seen
        self._name, self._statement = clean_name(name), clean_statement(statement)
        self._marks = [
            model.objects.aggregate(last=Max("pk"))["last"] or 0 for model in (Review, BankChange)
        ]
        entries = self._checked(preview.of(bank)).snapshot.entries
        self._histories = _histories([each.question for each in entries])

    @transaction.atomic
    def freeze(self) -> Release:
        live_bank.lock()
        now = self._checked(preview.Preview(self._bank))
        entries = now.snapshot.entries
        self._catch_up(entries)
        uid, signed_at = uuid4(), timezone.now()
        text = files.dumps(self._manifest(now, uid, signed_at), indent=2) + "\n"
        release = Release.objects.create(
            uid=uid,
            bank=self._bank,
            name=self._name,
            signer=self._user,
            signed_at=signed_at,
            manifest_text=text,
            checksum=files.sha256_of([text]),
        )
        by_law = sorted(entries, key=lambda each: (each.place, each.question))
        positions = {each.question: position for position, each in enumerate(by_law)}
        rows = [self._row(release, each, positions[each.question]) for each in entries]
        ReleasedQuestion.objects.bulk_create(rows, batch_size=500)
        return release

    def _checked(self, now: preview.Preview) -> preview.Preview:
        if name_key(self._name) in map(
            name_key, self._bank.releases.values_list("name", flat=True)
        ):
            raise Conflict(
                gettext("This bank already has a release named “%(name)s”. Choose another name.")
                % {"name": self._name}
            )
        if self._seen:
            now.check_is_as(self._seen)
        if not now.snapshot.entries:
            raise Refused(
                gettext("This bank has no accepted question, so there is nothing to sign.")
            )
        if now.shortfalls and not self._acknowledge:
            named = [shortfalls.sentence(each) for each in now.shortfalls[:_SHORTFALLS_NAMED]]
            named += ["…"] if len(now.shortfalls) > len(named) else []
            raise Refused(
                gettext("The bank falls short. To sign it as it is, acknowledge this: %(reasons)s")
                % {"reasons": " ".join(named)}
            )
        return now

    def _catch_up(self, entries: Sequence[Entry]) -> None:
        """Reads again the record of whatever was decided while the rest was being read."""
        decided = Review.objects.filter(pk__gt=self._marks[0]).values_list("revision__question")
        changed = BankChange.objects.filter(pk__gt=self._marks[1]).values_list("question")
        fresh = self._histories.keys() - {pk for (pk,) in (*decided, *changed)}
        self._histories |= _histories([e.question for e in entries if e.question not in fresh])

    def _manifest(self, now: preview.Preview, uid: UUID, signed_at: datetime) -> dict[str, Any]:
        entries = now.snapshot.entries
        lines = {
            files.QUESTIONS: (each.json_text for each in entries),
            files.CONTENTS: (
                files.contents_line(each.uid, each.revision_number, each.language, each.objective)
                for each in entries
            ),
            files.HISTORY: (files.history_line(self._histories[e.question]) for e in entries),
        }
        return {
            "format_version": 1,
            "id": str(uid),
            "name": self._name,
            "signed_by": name_on_record(self._user),
            "signed_at": signed_at,
            "statement": self._statement,
            **now.to_json(),
            "files": {name: files.sha256_of(files.framed(own)) for name, own in lines.items()},
            "quizsite_version": metadata.version("quizsite"),
        }

    def _row(self, release: Release, entry: Entry, position: int) -> ReleasedQuestion:
        return ReleasedQuestion(
            release=release,
            question_id=entry.question,
            revision_id=entry.revision,
            objective=entry.objective,
            position=position,
            language=entry.language,
            regulation=entry.regulation,
            provision=entry.provision,
            type=entry.type,
            difficulty=entry.difficulty,
            focus=entry.focus,
            json_text=entry.json_text,
            packed_history=self._histories[entry.question],
        )


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refused(gettext("Give the release a name."))
    if len(name) > MAX_NAME or _NOT_TEXT.search(name):
        raise Refused(
            gettext("A release’s name must be plain text of at most %(limit)d characters.")
            % {"limit": MAX_NAME}
        )
    if hidden := re.search(f"[{_DIRECTION_CONTROLS}{_ZERO_WIDTH}]", name):
        raise Refused(
            gettext("The name holds the invisible character U+%(code)04X. Type it again.")
            % {"code": ord(hidden[0])}
        )
    with suppress(ValueError):
        UUID(name)
        raise Refused(gettext("That name would be taken for an id. Choose another."))
    return name


def clean_statement(statement: str) -> str:
    statement = statement.replace("\r\n", "\n").strip()
    if not statement:
        raise Refused(gettext("Write a statement of what you are signing off."))
    if len(statement) > MAX_STATEMENT or _NOT_TEXT.search(statement):
        raise Refused(
            gettext("The statement must be plain text of at most %(limit)d characters.")
            % {"limit": MAX_STATEMENT}
        )
    if hidden := re.search(f"[{_DIRECTION_CONTROLS}]", statement):
        raise Refused(
            gettext("The statement holds the invisible character U+%(code)04X. Type it again.")
            % {"code": ord(hidden[0])}
        )
    return statement


def _histories(questions: list[int]) -> dict[int, bytes]:
    # As nobody sees it, so that no opinion which is still blind gets out.
    return dict(zip(questions, map(files.packed, records(questions, NOBODY)), strict=True))
