"""Changes who has what: an editor's rules, and assignment by hand."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext

from regulations.models import Edition, Regulation
from regulations.refusals import Refused
from review import assignments, bank, inbox
from review.assignments import Case, Rulebook
from review.chapters import Chapter, chapters_of
from review.models import Assignment, InboxItem, Tag

_UPDATED_AT_ONCE = 10_000


class _Waiting(NamedTuple):
    case: Case
    assignee: int | None


@contextmanager
def following_rules(question_ids: Collection[int] | None = None) -> Iterator[list[int]]:
    """Around a change that the rules look at. Afterwards the list holds the questions that moved.

    An item that is not with the person whom the rules chose was assigned by hand. It stays, for
    as long as its assignee can decide it.
    """
    with transaction.atomic():
        bank.lock()
        book, moved = Rulebook(), list[int]()
        chosen = {pk: book.choose(each.case) for pk, each in _waiting(book, question_ids).items()}
        yield moved
        book, people = Rulebook(), {user.pk: user for user in assignments.reviewers()}
        moves = defaultdict(list)
        for pk, (case, assignee) in _waiting(book, question_ids).items():
            was, now = chosen.get(pk), book.choose(case)
            is_stuck = assignee and not (assignee in people and book.allows(people[assignee], case))
            follows = was != now and assignee in (None, was)
            if (is_stuck or follows) and assignee != now:
                moves[now].append(pk)
        for assignee, ids in moves.items():
            _give(ids, assignee)
            moved += ids


def add_rule(
    reviewer: User,
    regulation: Regulation | None = None,
    chapter: Chapter | None = None,
    tag: Tag | None = None,
    language: str = "",
) -> int:
    """Returns how many waiting questions moved."""
    _check_reviews(reviewer)
    if not (regulation or tag or language):
        raise Refused(gettext("Choose a topic, a tag or a language for the rule."))
    topic = chapter.name if chapter else ""
    with following_rules() as moved:
        rule, is_new = Assignment.objects.get_or_create(
            reviewer=reviewer, regulation=regulation, topic=topic, tag=tag, language=language
        )
        if not is_new:
            raise Refused(
                gettext("%(username)s already has that rule.") % {"username": reviewer.username}
            )
        rule.provisions.set(chapter.provisions if chapter else ())
    return len(moved)


def remove_rule(rule: Assignment) -> int:
    """Returns how many waiting questions moved."""
    with following_rules() as moved:
        rule.delete()
    return len(moved)


@transaction.atomic
def assign(question_ids: Collection[int], assignee: User | None) -> dict[int, str]:
    """By hand. Returns why each question that was left alone could not go to them."""
    if assignee:
        _check_reviews(assignee)
    bank.lock()
    book = Rulebook()
    waiting = _waiting(book, question_ids)
    left = {
        pk: gettext("It is not waiting for a decision.") for pk in question_ids if pk not in waiting
    }
    for pk, (case, _) in waiting.items():
        if assignee and not book.allows(assignee, case):
            left[pk] = (
                gettext("Its reviewers disagree, so it needs an editor.")
                if case.reason == InboxItem.Reason.DISPUTED
                else gettext("%(username)s has reviewed or edited it, so it needs someone else.")
                % {"username": assignee.username}
            )
    _give([pk for pk in waiting if pk not in left], assignee.pk if assignee else None)
    return left


def on_edition_became_current(edition: Edition, **_: Any) -> None:
    """A provision that an amendment inserts in a chapter joins that chapter's rules."""
    rules = list(Assignment.objects.filter(regulation=edition.regulation_id).exclude(topic=""))
    if not rules:
        return
    chapters = chapters_of(edition)
    with following_rules():
        for rule in rules:
            had = set(rule.provisions.values_list("pk", flat=True))
            # Headings are reworded and translated, so a chapter is also known by its provisions.
            likeness = {
                each: (each.name == rule.topic)
                + len(had & each.provisions) / len(had | each.provisions)
                for each in chapters
            }
            best = max(likeness, key=likeness.__getitem__, default=None)
            if best and likeness[best] > 0.5:
                rule.provisions.add(*best.provisions)


def _check_reviews(user: User) -> None:
    if not assignments.reviewers().filter(pk=user.pk).exists():
        raise Refused(
            gettext("%(username)s is not an active reviewer.") % {"username": user.username}
        )


def _waiting(book: Rulebook, question_ids: Collection[int] | None) -> dict[int, _Waiting]:
    items = inbox.open_items()
    if question_ids is not None:
        items = items.filter(question__in=question_ids)
    tags = defaultdict(set)
    if book.reads_tags:
        tagged = Tag.questions.through.objects.filter(questiondraft__in=items.values("question"))
        for question, tag in tagged.values_list("questiondraft", "tag"):
            tags[question].add(tag)
    rows = items.values_list(
        "question",
        "provision__regulation",
        "provision",
        "question__language",
        "reason",
        "first_opinion_by",
        "assignee",
    )
    return {row[0]: _Waiting(Case(*row[:-1], tags.get(row[0], ())), row[-1]) for row in rows}


def _give(question_ids: list[int], assignee: int | None) -> None:
    for start in range(0, len(question_ids), _UPDATED_AT_ONCE):
        some = question_ids[start : start + _UPDATED_AT_ONCE]
        inbox.open_items().filter(question__in=some).update(assignee=assignee)
