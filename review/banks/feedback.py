"""What reviewers made of a bank's questions, as its writers are told it.

It ends up in prompts that anyone who can read a run sees, so it holds only what is visible to all.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Exists, F, OuterRef, Prefetch, QuerySet
from django.utils.translation import override

from generation.brief import MAX_LENGTHS
from generation.models import QuestionDraft, Revision
from generation.questions.types import question_from_json
from review.banks.membership import in_bank
from review.models import Bank, Review

Action = Review.Action
Remark = dict[str, Any]

MOST_OF_A_KIND, MOST_EXAMPLES = 10, 4
# A bulk action says the same of many questions.
_MOST_WITH_ONE_COMMENT = 2
_LOOKED_AT = 30
_COMMENT_LENGTH, _TEXT_LENGTH = 600, 400


@dataclass
class Feedback:
    rejection_reasons: dict[str, int] = field(default_factory=dict)
    rejected: list[Remark] = field(default_factory=list)
    sent_back: list[Remark] = field(default_factory=list)
    edited: list[Remark] = field(default_factory=list)
    accepted: list[Remark] = field(default_factory=list)

    def for_writers(self) -> str:
        parts = {name: part for name, part in vars(self).items() if part}
        return json.dumps(parts, ensure_ascii=False) if parts else ""

    def __bool__(self) -> bool:
        return any(vars(self).values())


def of(bank: Bank) -> Feedback:
    """The pilot's reviews and the latest, in turns, as far as there is room."""
    # With no account, it has no first opinion of its own to be shown.
    public = Review.objects.standing().visible_to(User(pk=0)).filter(automatic=False)
    questions = QuestionDraft.objects.filter(
        in_bank(bank), original=None, language=bank.first_language
    )
    reviews = public.filter(revision__question__in=questions)
    verdicts = (Action.ACCEPT, Action.REJECT, Action.WITHDRAW)
    later = Review.objects.standing().filter(revision=OuterRef("revision"), pk__gt=OuterRef("pk"))
    last_words = reviews.exclude(Exists(later.filter(action__in=verdicts)))
    rejections = last_words.filter(action__in=(Action.REJECT, Action.WITHDRAW))
    in_use = last_words.filter(action=Action.ACCEPT, revision__question__live=F("revision"))
    edits = reviews.filter(action=Action.EDIT).exclude(Exists(later.filter(action=Action.REJECT)))

    def chosen(among: QuerySet[Review], tell: Callable[[Review], Remark]) -> Iterator[Remark]:
        opinions = Prefetch("revision__reviews", public.filter(action__in=Review.OPINIONS))
        among = among.select_related("revision").prefetch_related(opinions).order_by("-pk")
        if tell is _edit:
            among = among.prefetch_related(Prefetch("revision__question__revisions", _not_undone()))
        pilots = {
            "revision__question__job__run__fill_part__fill__in": bank.fills.filter(is_pilot=True)
        }
        first, since = among.filter(**pilots), among.exclude(**pilots)
        return _varied(map(tell, _in_turns(first[:_LOOKED_AT], since[:_LOOKED_AT])))

    examples = sorted(chosen(in_use, _example), key=lambda remark: "comment" not in remark)
    found = {
        "rejected": list(chosen(rejections, _rejection))[:MOST_OF_A_KIND],
        "sent_back": list(chosen(reviews.filter(action=Action.IMPROVE), _request))[:MOST_OF_A_KIND],
        "edited": list(chosen(edits, _edit))[:MOST_OF_A_KIND],
        "accepted": examples[:MOST_EXAMPLES],
    }
    return _within_bounds(Feedback(_tally(rejections)), found)


def _within_bounds(feedback: Feedback, found: dict[str, list[Remark]]) -> Feedback:
    kinds = ([(name, remark) for remark in remarks] for name, remarks in found.items())
    for name, remark in _in_turns(*kinds):
        getattr(feedback, name).append(remark)
        if len(feedback.for_writers()) > MAX_LENGTHS["earlier_reviews"]:
            getattr(feedback, name).pop()
    return feedback


def _tally(rejections: QuerySet[Review]) -> dict[str, int]:
    preset = rejections.exclude(reason__in=("", Review.Reason.OTHER))
    counts = preset.values_list("reason").annotate(count=Count("pk")).order_by("-count", "reason")
    return {_reason(reason): count for reason, count in counts}


def _rejection(review: Review) -> Remark:
    parts = _parts(review.revision)
    shown = {"question": parts["question"], "key": parts["key"], "reason": _reason(review.reason)}
    return shown | _comment(review, Action.OBJECT)


def _request(review: Review) -> Remark:
    return {"question": _parts(review.revision)["question"]} | _comment(review)


def _edit(review: Review) -> Remark:
    wordings = review.revision.question.revisions.all()
    earlier = [each for each in wordings if each.number < review.revision.number][-1]
    before, after = _parts(earlier), _parts(review.revision)
    changes = [
        {"part": name, "before": before.get(name, ""), "after": after.get(name, "")}
        for name in before | after
        if before.get(name) != after.get(name)
    ]
    return {"question": after["question"], "changes": changes} | _comment(review) if changes else {}


def _example(review: Review) -> Remark:
    parts = _parts(review.revision)
    shown = {name: parts[name] for name in ("question", "key", "distractors") if name in parts}
    return shown | _comment(review, Action.APPROVE)


def _parts(revision: Revision) -> dict[str, str]:
    question = question_from_json(revision.content)
    wrong = (option.text for each in question.choice_sets.values() for option in each.distractors)
    parts = {
        "question": _clipped(question.stem, _TEXT_LENGTH),
        "key": _clipped(question.key_text, _TEXT_LENGTH),
        "difficulty": revision.difficulty,
    }
    for name, texts in (("distractors", wrong), ("explanations", question.explanations)):
        if listed := " | ".join(sorted(_clipped(text, _TEXT_LENGTH // 2) for text in texts)):
            parts[name] = _clipped(listed, 2 * _TEXT_LENGTH)
    return parts


def _comment(review: Review, agreeing: str = "") -> dict[str, str]:
    """With those of the opinions that went the same way."""
    opinions = (each for each in review.revision.reviews.all() if each.action == agreeing)
    comments = dict.fromkeys(each.comment for each in (review, *opinions) if each.comment)
    return {"comment": _clipped(" / ".join(comments), _COMMENT_LENGTH)} if comments else {}


def _reason(preset: str) -> str:
    with override(None):
        return str(Review.Reason(preset or Review.Reason.OTHER).label)


def _not_undone() -> QuerySet[Revision]:
    undone = Review.objects.filter(action=Action.EDIT, undone_by__isnull=False)
    return Revision.objects.exclude(Exists(undone.filter(revision=OuterRef("pk"))))


def _varied(remarks: Iterable[Remark]) -> Iterator[Remark]:
    comments: list[str] = []
    for remark in filter(None, remarks):
        comments.append(remark.get("comment", ""))
        if not comments[-1] or comments.count(comments[-1]) <= _MOST_WITH_ONE_COMMENT:
            yield remark


def _in_turns(*lists: Iterable[Any]) -> Iterator[Any]:
    return filter(None, chain.from_iterable(zip_longest(*lists)))


def _clipped(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1]}…"
