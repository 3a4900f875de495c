"""Everything that the translation of one question depends on."""

from dataclasses import dataclass

from generation.drafts import Draft, Span
from generation.questions.base import Question
from regulations.context import Excerpt
from regulations.passages import Passage


@dataclass(frozen=True)
class Place:
    """Where the official text says what one of the original's quotes says."""

    span: Span
    # A quote may start and end in any of these lines: they are those of the same pinpoints.
    lines: tuple[int, ...]


@dataclass(frozen=True)
class Law:
    """The law behind a question, in one language."""

    passage: Passage
    context: tuple[Excerpt, ...] = ()


@dataclass(frozen=True)
class TranslationTask:
    original: Draft
    source_language: str
    language: str
    # None for an imported question that names no law.
    source: Law | None = None
    official: Law | None = None
    # One for each of the original's quotes, if there is an official text.
    places: tuple[Place, ...] = ()
    # Why there is no official text; or, if there is one, where else the provision differs.
    caution: str = ""
    # Each defined term as the original has it, and its official form.
    terms: tuple[tuple[str, str], ...] = ()
    # A reviewer's wishes, and the translation that there is already.
    feedback: str = ""
    previous: Question | None = None
    house_instructions: str = ""

    @property
    def source_quotes(self) -> list[str]:
        content = self.source.passage.chunk.content if self.source else ""
        return [content[span.start : span.end] for span in self.original.evidence]
