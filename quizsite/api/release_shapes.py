"""The replies about releases, as the OpenAPI document describes them."""

from typing import Literal

from pydantic import BaseModel, Field


class ReleasedBank(BaseModel):
    slug: str
    name: str
    audience: str
    languages: list[str]
    regulations: list[str]


class ReleaseCounts(BaseModel):
    questions: int
    by_language: dict[str, int]
    accepted_in_bulk: int


class ReleasedEdition(BaseModel):
    id: str
    regulation: str
    title: str
    identifier: str
    date: str | None
    language: str
    file_name: str
    sha256: str
    source_url: str
    stored_at: str
    was_current: bool
    questions: int = Field(description="How many rest on it")


class NamedObjective(BaseModel):
    id: str
    number: int
    title: str


class ReleasedProvision(BaseModel):
    regulation: str
    label: str


class ReleasedObjective(NamedObjective):
    target: int
    provisions: list[ReleasedProvision]
    accepted: dict[str, int] = Field(description="By language")
    short: dict[str, int] = Field(description="By language, how far under the target")


class Shortfall(BaseModel):
    kind: Literal[
        "under_target",
        "untranslated",
        "unofficial",
        "to_confirm",
        "automatic",
        "texts_differ",
        "staged_text",
    ]
    count: int
    message: str
    objective: str | None = None
    regulation: str | None = None
    language: str | None = None
    other_language: str | None = None
    places: list[str] | None = Field(None, description="The pinpoints at which two texts differ")
    edition: str | None = None


class ReleasePreview(BaseModel):
    bank: ReleasedBank
    counts: ReleaseCounts
    editions: list[ReleasedEdition]
    objectives: list[ReleasedObjective]
    shortfalls: list[Shortfall]
    seen: str = Field(description="Send it with the sign-off")


class ReplacedEdition(BaseModel):
    id: str
    replaced_at: str


class SinceCounts(BaseModel):
    outdated: int
    corrected: int = Field(description="The key or options have since been changed")
    withdrawn: int
    reworded: int
    to_confirm: int
    replaced_editions: list[ReplacedEdition] = Field(description="Those that are no longer current")


class ChangedSince(BaseModel):
    id: str
    state: Literal["outdated", "corrected", "withdrawn", "reworded", "to_confirm"]


class SinceInFull(SinceCounts):
    questions: list[ChangedSince]


class NamedRelease(BaseModel):
    id: str
    name: str
    signed_at: str


class ListedRelease(NamedRelease):
    bank: ReleasedBank = Field(description="As it was at the signing")
    signed_by: str
    statement: str
    counts: ReleaseCounts
    editions: list[ReleasedEdition]
    checksum: str = Field(description="The SHA-256 of `release.json` in the dossier")
    warning: str | None = Field(description="What has since happened to its questions")
    since: SinceCounts


class Release(ListedRelease):
    objectives: list[ReleasedObjective]
    shortfalls: list[Shortfall] = Field(description="Those that the signer acknowledged")
    files: dict[str, str] = Field(description="The SHA-256 of each signed file of the dossier")
    since: SinceInFull
    verified: bool | None = Field(None, description="With `verify`: whether the checksum holds")


class WordingDifference(BaseModel):
    label: str
    pieces: list[list[str]] = Field(description="`same`, `deleted` or `inserted`, and the words")
    note: str


class ComparedQuestion(BaseModel):
    id: str
    revision: int
    language: str
    regulation: str | None
    provision: str
    question: str
    objective: NamedObjective
    from_objective: NamedObjective | None = None
    from_revision: int | None = None
    differences: list[WordingDifference] | None = None


class ComparedEditions(BaseModel):
    added: list[ReleasedEdition]
    removed: list[ReleasedEdition]


class ComparedObjective(BaseModel):
    id: str
    before: ReleasedObjective | None
    after: ReleasedObjective | None


class ComparedSetting(BaseModel):
    name: str
    before: str | list[str]
    after: str | list[str]


class ReleaseComparison(BaseModel):
    before: NamedRelease
    after: NamedRelease | None = Field(description="Null for the bank as it is now")
    same: bool
    counts: dict[str, int]
    added: list[ComparedQuestion]
    removed: list[ComparedQuestion]
    reworded: list[ComparedQuestion]
    moved: list[ComparedQuestion] = Field(description="To another objective")
    evidence_changed: list[ComparedQuestion] = Field(description="With the same wording")
    editions: ComparedEditions
    objectives: list[ComparedObjective] = Field(
        description="Those that differ, or whose coverage does"
    )
    settings: list[ComparedSetting]
