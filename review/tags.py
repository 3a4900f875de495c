"""Labels that reviewers put on questions. They belong to no revision, and are not on the record."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext

from generation.agents.replies import storable
from generation.models import QuestionDraft
from regulations.refusals import Refused
from review import assigning
from review.models import Assignment, Tag

MAX_LENGTH = 60
MAX_AT_ONCE = 20

Tagging = Tag.questions.through


def names_in(text: str) -> list[str]:
    """Separated by commas. A name that differs from an earlier one only in case is dropped."""
    if storable(text) != text:
        raise Refused(gettext("A tag cannot contain control characters."))
    names: dict[str, str] = {}
    for name in filter(None, (" ".join(piece.split()) for piece in text.split(","))):
        if len(name) > MAX_LENGTH:
            raise Refused(
                gettext("Keep each tag to %(limit)s characters: “%(name)s…” is longer.")
                % {"limit": MAX_LENGTH, "name": name[:20]}
            )
        names.setdefault(name.casefold(), name)
    if len(names) > MAX_AT_ONCE:
        raise Refused(gettext("Give at most %(limit)s tags.") % {"limit": MAX_AT_ONCE})
    return list(names.values())


def set_tags(question: QuestionDraft, text: str) -> list[Tag]:
    """These and no others."""
    with _changing([question.pk]):
        tags = _find_or_create(names_in(text))
        question.tags.set(tags)
    return tags


def add(question_ids: Collection[int], text: str) -> None:
    with _changing(question_ids):
        tags = _find_or_create(_some_names_in(text))
        rows = (Tagging(tag=tag, questiondraft_id=pk) for tag in tags for pk in question_ids)
        Tagging.objects.bulk_create(rows, ignore_conflicts=True)


def remove(question_ids: Collection[int], text: str) -> set[int]:
    """Returns the questions that lost a tag."""
    with _changing(question_ids):
        known, names = _known(), _some_names_in(text)
        if unknown := [name for name in names if name.casefold() not in known]:
            raise Refused(gettext("There is no tag “%(unknown)s”.") % {"unknown": unknown[0]})
        tags = [known[name.casefold()] for name in names]
        rows = Tagging.objects.filter(tag__in=tags, questiondraft__in=question_ids)
        changed = set(rows.values_list("questiondraft", flat=True))
        rows.delete()
    return changed


@contextmanager
def _changing(question_ids: Collection[int]) -> Iterator[None]:
    # Its lock also keeps two people from making "Exam" and "exam" at the same moment.
    with assigning.following_rules(question_ids):
        yield
        # A tag that nothing uses is forgotten, so that a misspelt one does not linger.
        in_rules = Assignment.objects.filter(tag=OuterRef("pk"))
        in_use = Tagging.objects.filter(tag=OuterRef("pk"))
        Tag.objects.filter(~Exists(in_use), ~Exists(in_rules)).delete()


def _some_names_in(text: str) -> list[str]:
    if names := names_in(text):
        return names
    raise Refused(gettext("Name at least one tag."))


def _known() -> dict[str, Tag]:
    return {tag.name.casefold(): tag for tag in Tag.objects.all()}


def _find_or_create(names: list[str]) -> list[Tag]:
    known = _known()
    return [known.get(name.casefold()) or Tag.objects.create(name=name) for name in names]
