"""Labels that reviewers put on questions. They belong to no revision, and are not on the record."""

from collections.abc import Collection

from django.db import transaction

from generation.agents.replies import storable
from generation.models import QuestionDraft
from regulations.refusals import Refused
from review import bank
from review.models import Assignment, Tag

MAX_LENGTH = 60
MAX_AT_ONCE = 20

Tagging = Tag.questions.through


def names_in(text: str) -> list[str]:
    """Separated by commas. A name that differs from an earlier one only in case is dropped."""
    if storable(text) != text:
        raise Refused("A tag cannot contain control characters.")
    names: dict[str, str] = {}
    for name in filter(None, (" ".join(piece.split()) for piece in text.split(","))):
        if len(name) > MAX_LENGTH:
            raise Refused(f"Keep each tag to {MAX_LENGTH} characters: “{name[:20]}…” is longer.")
        names.setdefault(name.casefold(), name)
    if len(names) > MAX_AT_ONCE:
        raise Refused(f"Give at most {MAX_AT_ONCE} tags.")
    return list(names.values())


@transaction.atomic
def set_tags(question: QuestionDraft, text: str) -> list[Tag]:
    """These and no others."""
    tags = _find_or_create(names_in(text))
    question.tags.set(tags)
    _tidy([question.pk])
    return tags


def _find_or_create(names: list[str]) -> list[Tag]:
    # So that two people cannot make "Exam" and "exam" at the same moment.
    bank.lock()
    known = {tag.name.casefold(): tag for tag in Tag.objects.all()}
    return [known.get(name.casefold()) or Tag.objects.create(name=name) for name in names]


def _tidy(question_ids: Collection[int]) -> None:
    """A tag that nothing uses is forgotten, so that a misspelt one does not linger."""
    in_rules = Assignment.objects.exclude(tag=None).values("tag")
    Tag.objects.filter(questions=None).exclude(pk__in=in_rules).delete()
