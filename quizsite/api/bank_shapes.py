"""The replies about banks, as the OpenAPI document describes them."""

from typing import Literal

from pydantic import BaseModel, Field

from quizsite.api import shapes


class BankFigures(BaseModel):
    """Of one language. Only a reviewer gets more than `accepted`."""

    accepted: int
    waiting: int | None = None
    outdated: int | None = None
    missing: int | None = Field(None, description="Still to write, if all that wait are accepted")


class ObjectiveSource(BaseModel):
    regulation: str
    label: str
    reason: str


class BankObjective(shapes.ObjectiveNamed):
    target: int = Field(description="In each language")
    provisions: list[ObjectiveSource]
    coverage: dict[str, BankFigures]


class Bank(shapes.BankNamed):
    audience: str
    syllabus: str
    languages: list[str]
    regulations: list[str]
    wanted: int
    types: list[str]
    created_at: str
    target: int = Field(description="Of all its objectives, in each language")
    complete: bool
    coverage: dict[str, BankFigures]
    objectives: list[BankObjective]


class RankedProvision(BaseModel):
    regulation: str
    provision: str
    heading: str
    reason: str


class ProposedObjective(BaseModel):
    title: str
    target: int
    syllabus_lines: list[str]
    provisions: list[RankedProvision]


class Proposal(BaseModel):
    id: str
    bank: str
    status: Literal["waiting", "ready"]
    method: Literal["search", "model"] | None
    problem: str | None = Field(description="Why the site's model did not make it")
    model: str | None
    prompt_version: str | None
    cost_usd: float | None
    created_at: str
    adopted_at: str | None
    is_stale: bool = Field(description="The bank's goal or its texts have changed since")
    objectives: list[ProposedObjective]
    ranking: list[RankedProvision]
    left_out: list[RankedProvision]
    unsupported_lines: list[str]


class WritingEstimate(BaseModel):
    questions: int
    calls: int
    max_calls: int
    cost_usd: float | None
    max_cost_usd: float | None


class TranslatingEstimate(BaseModel):
    language: str
    questions_now: int
    questions_later: int
    cost_usd: float | None


class ObjectiveEstimate(BaseModel):
    id: str
    title: str
    target: int
    accepted: int
    waiting: int
    under_way: int
    missing: int
    to_write: int
    supports: int
    supports_at_most: int
    shortfall: int
    warnings: list[str]


class Referral(BaseModel):
    provision: str
    pinpoint: str
    words: str


class OtherAct(BaseModel):
    kind: str
    act: str | None
    regulation: str
    places: list[Referral]


class BankEstimate(BaseModel):
    """A cost of null is unknown."""

    models: dict[str, str]
    rule_based: bool
    cost_usd: float | None = Field(description="Of reaching every target, with no rejections")
    cost_now_usd: float | None = Field(description="Of filling the gaps once")
    writing: WritingEstimate
    translating: list[TranslatingEstimate]
    supports: int = Field(description="About how many distinct questions the provisions hold")
    supports_at_most: int
    objectives: list[ObjectiveEstimate]
    other_acts: list[OtherAct] = Field(description="Not loaded, but left details to")
    warnings: list[str]


class BankRuns(BaseModel):
    runs: list[shapes.Run]
