"""The table that we write: a row for each question, and a column for each option."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from string import ascii_uppercase
from tempfile import TemporaryFile
from typing import Any

from generation.questions.base import Question, plain
from generation.questions.blanks import FillInBlank, MultipleBlanks, MultipleDropdowns
from generation.questions.choices import ChoiceQuestion
from generation.questions.essay import Essay
from review.formats.outgoing import Item, Report
from review.formats.sheets.lists import BAR, LINE, PATH, by_blank, joined
from review.formats.sheets.marks import MARK

# By their names in the public JSON shape.
_FIGURES = {
    "value": "Correct answer",
    "tolerance": "Tolerance",
    "minimum": "Minimum",
    "maximum": "Maximum",
    "unit": "Unit",
    "calculation": "Calculation",
    "minimum_calculation": "Minimum calculation",
    "maximum_calculation": "Maximum calculation",
}
_FACTS = ("Difficulty", "Focus", "Language", "Regulation", "Status")
# Only where a row has something to put there.
_OCCASIONAL = ("Bank objective", "Translation status", "Translated from")
_FEWEST_OPTIONS = 4
# Excel's limit, which counts an emoji as two.
_LONGEST_CELL = 32_767
_CUT = " […]"


@contextmanager
def table(
    questions: Iterable[dict[str, Any]], report: Report, protect: Callable[[str], str]
) -> Iterator[tuple[list[str], Iterator[list[str]]]]:
    """The header and the rows, which wait in a file until the number of options is known."""
    with TemporaryFile("w+", encoding="ascii") as waiting:
        most, filled = _FEWEST_OPTIONS, set[str]()
        for item in map(Item, questions):
            most = max([most, *(len(each.options) for each in item.question.choice_sets.values())])
            cells = {
                # An option may be empty, which is not the same as absent.
                column: _fitted(protect(text) or MARK, column, item, report)
                for column, text in _cells(item).items()
                if text or column.startswith("Option")
            }
            filled.update(cells)
            print(json.dumps(cells), file=waiting)
        waiting.seek(0)
        header = _header(ascii_uppercase[:most]) + [name for name in _OCCASIONAL if name in filled]
        yield header, ([row.get(name, "") for name in header] for row in map(json.loads, waiting))


def _header(letters: str) -> list[str]:
    return [
        "Question",
        "Type",
        *(f"Option {letter}" for letter in letters),
        "Correct answer",
        *(f"Feedback {letter}" for letter in letters),
        *("Explanation", "Reference", "Quotes", "Category"),
        *list(_FIGURES.values())[1:],
        *("Rubric", "Model answer", *_FACTS, "Quizsite ID", "Revision"),
    ]


def _cells(item: Item) -> dict[str, str]:
    evidence = item.data.get("evidence") or []
    pinpoints = [each["pinpoint"] for each in evidence] or [item.provision]
    return {
        "Question": item.question.stem,
        "Type": item.question.type.replace("true_", "true/").replace("_", " ").capitalize(),
        **_answer(item.question),
        "Explanation": item.data.get("explanation") or "",
        "Reference": joined(filter(None, dict.fromkeys(pinpoints)), LINE),
        "Quotes": joined((each["quote"] for each in evidence if each["quote"]), LINE),
        "Category": joined(item.category, PATH),
        **{name: item.data.get(name.lower()) or "" for name in _FACTS},
        "Quizsite ID": item.id,
        "Revision": str(item.revision),
        "Bank objective": item.data["objective"]["title"] if item.bank else "",
        "Translation status": item.data.get("translation") or "",
        "Translated from": item.data.get("variant_of") or "",
    }


def _answer(question: Question) -> dict[str, str]:
    match question:
        case ChoiceQuestion():
            cells = {"Correct answer": ", ".join(question.key_letters)}
            for letter, option in question.lettered.items():
                cells[f"Option {letter}"] = option.text
                if option.explanation:
                    cells[f"Feedback {letter}"] = option.explanation
            return cells
        case MultipleDropdowns():
            columns: dict[str, dict[str, str]] = {}
            for name, blank in question.blanks.items():
                for column, text in _answer(blank).items():
                    columns.setdefault(column, {})[name] = text
            return {column: by_blank(texts) for column, texts in columns.items()}
        case FillInBlank():
            return {"Correct answer": joined(question.accepted_answers, BAR)}
        case MultipleBlanks():
            accepted = {name: joined(each, BAR) for name, each in question.blanks.items()}
            return {"Correct answer": by_blank(accepted)}
        case Essay():
            criteria = (f"{each.text} [{plain(each.points)}]" for each in question.rubric)
            return {"Rubric": joined(criteria, LINE), "Model answer": question.model_answer}
    return {
        _FIGURES[name]: text for name, text in question.answer_json().items() if name in _FIGURES
    }


def _fitted(cell: str, column: str, item: Item, report: Report) -> str:
    units = cell.encode("utf-16-le", "replace")
    if len(units) > 2 * _LONGEST_CELL:
        report.weaken(item, f"“{column}” is cut at the {_LONGEST_CELL:,} characters of a cell.")
        return units[: 2 * (_LONGEST_CELL - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
    return units.decode("utf-16-le")
