"""What happened to a question: decisions, amendments, and its times in the bank."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any

from generation.models import Revision
from review.amendments.verdicts import reasons_of
from review.models import BankChange, Effect, OwnAnswer, Review, standing
from review.record.sources import Sources, approvals_required

Entry = dict[str, Any]

_ACTIONS, _REASONS = dict(Review.Action.choices), dict(Review.Reason.choices)
_SETTLING = (Review.Action.ACCEPT, Review.Action.REJECT, Review.Action.WITHDRAW)


def timeline(record: Mapping[str, Any]) -> list[tuple[str, Entry]]:
    """A question's revisions, decisions and amendments, each with its kind, oldest first."""
    written = [
        each | {"at": each["created_at"], "revision": each["number"]}
        for each in record["revisions"]
    ]
    kinds = {
        "revision": written,
        "amendment": record["amendments"],
        "decision": record["decisions"],
    }
    entries = [(kind, entry) for kind, of_kind in kinds.items() for entry in of_kind]
    return sorted(entries, key=lambda pair: pair[1]["at"])


def decisions(
    reviews: Sequence[Review],
    answers: Sequence[OwnAnswer],
    effects: Sequence[Effect],
    revisions: Mapping[int, Revision],
    rules: list[Entry],
) -> Iterator[Entry]:
    undone_by = {review.undoes_id: review.pk for review in reviews}
    unused = list(answers)
    for place, review in enumerate(reviews):
        required = approvals_required(rules, review.created_at)
        is_verdict = review.action in Review.OPINIONS or (
            required == 2 and review.action in (Review.Action.ACCEPT, Review.Action.REJECT)
        )
        follows = _open_opinions(review, reviews[:place], effects) if is_verdict else []
        # An answer has no name of its own, so it goes with the person's next decision.
        own = [
            answer
            for answer in unused
            if answer.reviewer_id == review.reviewer_id and answer.created_at <= review.created_at
        ]
        unused = [answer for answer in unused if answer not in own]
        yield {
            "entry": review.pk,
            "at": review.created_at,
            "revision": revisions[review.revision_id].number,
            "action": review.action,
            "decision": str(_ACTIONS[review.action]),
            "by": review.reviewer_name or None,
            "account": review.reviewer_id,
            "reason": review.reason or None,
            "reason_text": str(_REASONS.get(review.reason, "")) or None,
            "comment": review.comment,
            "automatic": review.automatic,
            "bulk": review.batch and str(review.batch),
            "opinion": _opinion(review, follows),
            "follows": [each.pk for each in follows],
            "ruling": review.is_ruling,
            "undoes": review.undoes_id,
            "undone_by": undone_by.get(review.pk),
            "approvals_required": required,
            "own_answer": _own_answer(own[-1], revisions) if own else None,
        }


def amendments(
    effects: Sequence[Effect], revisions: Mapping[int, Revision], sources: Sources
) -> Iterator[Entry]:
    for effect in effects:
        event, revision = effect.event, revisions[effect.revision_id]
        yield {
            # A wording that arrives after the amendment is assessed as it arrives.
            "at": max(event.created_at, revision.created_at),
            "revision": revision.number,
            "from_edition": sources.edition(effect.basis_id)["id"],
            "to_edition": sources.edition(event.edition_id)["id"],
            "made_current": {
                "at": event.created_at,
                "by": event.user_name or None,
                "description": str(event),
                "overruled_doubt": event.doubt,
            },
            "outcome": effect.outcome,
            "reasons": [
                {
                    "message": reason.message,
                    "passages": [
                        {"pinpoint": each.pinpoint, "old": each.old, "new": each.new}
                        for each in reason.passages
                    ],
                    "more_passages": reason.more,
                }
                for reason in reasons_of(effect)
            ],
            "confirmed_by": effect.confirmation_id,
        }


def bank_periods(changes: Sequence[BankChange], revisions: Mapping[int, Revision]) -> list[Entry]:
    periods: list[Entry] = []
    for change in changes:
        has_left = change.kind == BankChange.Kind.WITHDRAWN
        number = revisions[change.revision_id].number
        if periods and not periods[-1]["left_at"]:
            if not has_left and periods[-1]["revision"] == number:
                continue
            periods[-1] |= {"left_at": change.created_at, "replaced": not has_left}
        if not has_left:
            entered = {"revision": number, "entered_at": change.created_at}
            periods.append(entered | {"left_at": None, "replaced": False})
    return periods


def _open_opinions(
    review: Review, earlier: Sequence[Review], effects: Sequence[Effect]
) -> list[Review]:
    """As `approvals.opinions_on` would have given them just before this decision."""
    amended = [
        effect.event.created_at
        for effect in effects
        if effect.revision_id == review.revision_id
        and effect.outcome != Effect.Outcome.CARRIED_OVER
        and effect.event.created_at < review.created_at
    ]
    own = standing(each for each in earlier if each.revision_id == review.revision_id)
    unsettled = list(takewhile(lambda each: each.action not in _SETTLING, reversed(own)))
    return [
        each
        for each in reversed(unsettled)
        if each.action in Review.OPINIONS and all(each.created_at > at for at in amended)
    ]


def _opinion(review: Review, follows: Sequence[Review]) -> str | None:
    if follows:
        return None if review.is_ruling else "second"
    return "first" if review.action in Review.OPINIONS else None


def _own_answer(answer: OwnAnswer, revisions: Mapping[int, Revision]) -> Entry:
    return {
        "at": answer.created_at,
        "revision": revisions[answer.revision_id].number,
        "answer": answer.answer or None,
        "score": answer.score,
    }
