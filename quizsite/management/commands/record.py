import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO
from uuid import UUID

from django.core.management.base import CommandParser

from generation.models import QuestionDraft
from quizsite.terminal.command import QuizsiteCommand
from regulations.editions import apply_due_dates
from regulations.plurals import counted
from regulations.refusals import NotFound, Refused
from review.filtering import QuestionFilter
from review.record.extract import NOBODY, Extract
from review.record.files import FORMATS, encoded

_FILTERS = ("regulation", "provision", "language", "status")


class Command(QuizsiteCommand):
    help = "Write the history of the questions to a file, for an auditor"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--format", choices=list(FORMATS), help="by default the file's ending, or else json"
        )
        parser.add_argument("--regulation", metavar="SLUG")
        parser.add_argument("--provision", metavar="LABEL")
        parser.add_argument("--language", metavar="L")
        parser.add_argument(
            "--status",
            choices=["all", *QuestionDraft.Status.values],
            help="all by default; accepted is the bank",
        )
        parser.add_argument("--question", metavar="ID", type=UUID, help="this question alone")
        parser.add_argument("-o", "--output", metavar="FILE", help="standard output by default")

    def handle(self, output: str | None, **options: Any) -> None:
        apply_due_dates()
        extract = _extract(options)
        ending = Path(output or "").suffix.lower().removeprefix(".")
        name = options["format"] or (ending if ending in FORMATS else "json")
        blocks = encoded(FORMATS[name].write(extract))
        if not output:
            digest = _copy(blocks, sys.stdout.buffer)
        else:
            try:
                with Path(output).open("wb") as file:
                    digest = _copy(blocks, file)
            except OSError as error:
                raise Refused(f"Cannot write {output}: {error.strerror}.") from None
        self.note(f"Wrote the record of {counted(len(extract.ids), 'question')}. SHA-256: {digest}")


def _extract(options: dict[str, Any]) -> Extract:
    query = {name: options[name] for name in _FILTERS if options[name]}
    if not options["question"]:
        if query.get("status") == "all":
            del query["status"]
        return Extract.of_selection(QuestionFilter(query, NOBODY))
    if query:
        raise Refused(f"--question cannot be combined with --{next(iter(query))}.")
    question = QuestionDraft.objects.filter(uid=options["question"]).first()
    if question is None:
        raise NotFound(f"There is no question {options['question']}.")
    return Extract.of_question(question, NOBODY)


def _copy(blocks: Iterator[bytes], file: BinaryIO) -> str:
    digest = hashlib.sha256()
    for block in blocks:
        file.write(block)
        digest.update(block)
    file.flush()
    return digest.hexdigest()
