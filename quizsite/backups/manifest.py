"""What a backup says that it holds. A field may be added; anything more is a new format version."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, PlainSerializer

FORMAT: Literal["quizsite-backup"] = "quizsite-backup"
FORMAT_VERSION = 1


class Member(BaseModel):
    size: int
    sha256: str


class Table(Member):
    """A line of JSON for each row, which lists its values in the order of `columns`."""

    columns: list[str]
    rows: int
    # The highest id ever given out, which may belong to a row that has been deleted.
    last_id: int | None


class Heading(BaseModel):
    """What every format version has."""

    format: Literal["quizsite-backup"]
    format_version: int
    release: str


class Manifest(Heading):
    created_at: datetime
    engine: str
    migrations: Annotated[frozenset[tuple[str, str]], PlainSerializer(lambda each: sorted(each))]
    tables: dict[str, Table]
    uploads: dict[str, Member]
    # Uploads that a row names, but that the storage did not have.
    missing: list[str] = []

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())
