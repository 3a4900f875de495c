"""The proposer plans a bank's objectives from a list of its laws' provisions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, Field

from generation.agents import material, prompt_files
from generation.agents.replies import MalformedReply, Text
from generation.calling import Ask, Caller

ROLE = "proposer"
# So that a call costs the same for laws of any length, and its reply fits every provider's limit.
MAX_PROVISIONS, MAX_LINES = 300, 30
_LIST_CHARS, _OPENING_CHARS, _HEADING_CHARS, _LINE_CHARS = 72_000, 700, 100, 300
_DIVISION_CHARS, _LEADS_CHARS, _MAX_REASON_CHARS = 50, 12_000, 400
# A few invented keys are dropped. More suggest that the rest cannot be trusted either.
_MAX_UNKNOWN_SHARE = 0.2


@dataclass(frozen=True)
class Offer:
    """A provision that may be chosen."""

    heading: str
    division: str
    text: str
    is_housekeeping: bool = False


class Choice(BaseModel):
    key: Text = Field(description="As it stands between the brackets")
    reason: Text
    relevance: int = Field(ge=1, le=5, description="From 1 to 5")


class ProposedObjective(BaseModel):
    title: Text
    syllabus_lines: list[int] = Field(max_length=MAX_LINES)
    provisions: list[Choice] = Field(max_length=50)
    weight: int = Field(ge=1, le=5, description="From 1 to 5")


class ProposalReply(BaseModel):
    audience_is_a_public_body: bool
    objectives: list[ProposedObjective] = Field(max_length=2 * MAX_LINES)
    unsupported_lines: list[int] = Field(max_length=MAX_LINES)


def propose(
    caller: Caller,
    audience: str,
    lines: Sequence[str],
    wanted: int,
    laws: Mapping[str, str],
    offers: Mapping[str, Offer],
    leads: Sequence[str] = (),
) -> ProposalReply:
    """`laws` gives each letter its title. A key of `offers` is like "A: Article 7".

    `leads` say what search found in the full texts, of which the model sees only the openings.
    Every key and line number in the result is one of those given.
    """
    version, system = prompt_files.load(caller.config.prompt_versions, ROLE)
    numbered = (f"{number}. {line[:_LINE_CHARS]}" for number, line in enumerate(lines, 1))
    size = "" if lines else f", in at most {max(len(laws), min(12, wanted // 3))} objectives"
    prompt = material.join(
        material.section("audience", audience),
        material.section("syllabus", "\n".join(numbered)),
        material.section("source", "\n".join(f"{k}: {v[:_LINE_CHARS]}" for k, v in laws.items())),
        material.section("provisions", _listed(offers)),
        material.section("context", material.bullets(leads)[:_LEADS_CHARS]),
        material.section("order", f"{wanted} questions{size}."),
    )

    def verify(reply: ProposalReply) -> None:
        _keep_what_exists(reply, offers, len(lines))

    return caller.ask(ROLE, Ask(ROLE, version, system, prompt, ProposalReply, verify)).reply


def _listed(offers: Mapping[str, Offer]) -> str:
    starts = {
        key: f"[{key}] {offer.heading[:_HEADING_CHARS]} | {offer.division[:_DIVISION_CHARS]} | "
        for key, offer in offers.items()
    }
    with_text = sum(not offer.is_housekeeping for offer in offers.values())
    room = max(0, _LIST_CHARS - sum(map(len, starts.values()))) // max(1, with_text)
    room = min(room, _OPENING_CHARS)
    entries = (
        starts[key] + ("(housekeeping)" if offer.is_housekeeping else offer.text[:room])
        for key, offer in offers.items()
    )
    return "\n".join(" ".join(entry.split()) for entry in entries)


def _keep_what_exists(reply: ProposalReply, offers: Mapping[str, Offer], lines: int) -> None:
    known = {_plain(key): key for key in offers}
    choices = [choice for objective in reply.objectives for choice in objective.provisions]
    unknown = [choice.key for choice in choices if _plain(choice.key) not in known]
    if len(unknown) > _MAX_UNKNOWN_SHARE * len(choices):
        raise MalformedReply(f"{unknown[0][:60]!r} is not the key of a listed provision")
    if not all(0 < len(choice.reason) <= _MAX_REASON_CHARS for choice in choices):
        raise MalformedReply("every provision needs a reason of one sentence")
    numbers = set(range(1, lines + 1))
    accounted_for = set(reply.unsupported_lines)
    for objective in reply.objectives:
        if not objective.title:
            raise MalformedReply("every objective needs a title")
        objective.syllabus_lines = sorted(numbers.intersection(objective.syllabus_lines))
        accounted_for.update(objective.syllabus_lines)
        by_key = {known.get(_plain(choice.key)): choice for choice in objective.provisions}
        objective.provisions = [
            choice.model_copy(update={"key": key})
            for key, choice in by_key.items()
            if key and (_may_keep_house(reply, objective) or not offers[key].is_housekeeping)
        ]
    if forgotten := numbers - accounted_for:
        raise MalformedReply(
            f"line {min(forgotten)} of the syllabus is in no objective, nor in unsupported_lines"
        )
    reply.objectives = [objective for objective in reply.objectives if objective.provisions]
    if not reply.objectives and not lines:
        raise MalformedReply("there must be an objective with a provision")


def _may_keep_house(reply: ProposalReply, objective: ProposedObjective) -> bool:
    return reply.audience_is_a_public_body or bool(objective.syllabus_lines)


def _plain(key: str) -> str:
    return "".join(key.strip("[]").casefold().split())
