"""The answer's part of the form for each type, to and from the public JSON shape."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from generation.questions.base import Question
from generation.questions.blanks import NAMED_GAP
from review.pages.editor.options import Options, option_data
from review.pages.editor.sheet import MAX_TEXT_LENGTH, Field, Sheet

MAX_ROWS = 30
TRUTH = "truth_"
_FIGURES = {
    "value": gettext_lazy("the value"),
    "minimum": gettext_lazy("the minimum"),
    "maximum": gettext_lazy("the maximum"),
}
# Each part, and the types that have it. What two types share is kept when one becomes the other.
PARTS = {
    "options": ("multiple_choice", "multiple_answer"),
    "truth": ("true_false",),
    "accepted": ("fill_in_blank",),
    "blanks": ("multiple_blanks", "multiple_dropdowns"),
    "typed": ("multiple_blanks",),
    "dropdowns": ("multiple_dropdowns",),
    "value": ("numerical",),
    "bounds": ("numerical_range",),
    "unit": ("numerical", "numerical_range"),
    "rubric": ("essay",),
    "explanation": ("fill_in_blank", "multiple_blanks", "numerical", "numerical_range"),
}


@dataclass(frozen=True)
class Blank:
    name: str
    accepted: list[Field]
    options: Options


def answer_data(question: Question) -> dict[str, list[str]]:
    """What the form's fields hold for a stored question."""
    content = question.answer_json()
    data = {name: [value] for name, value in content.items() if isinstance(value, str)}
    data["accepted_answers"] = content.get("accepted_answers", [])
    for name, blank in content.get("blanks", {}).items():
        data[f"{name}-accepted_answers"] = blank.get("accepted_answers", [])
    for name in ("criterion", "points"):
        data[name] = [str(row[name]) for row in content.get("rubric", [])]
    own_prefix = TRUTH if question.type in PARTS["truth"] else ""
    for name, choices in question.choice_sets.items():
        data |= option_data(choices, f"{name}-" if name else own_prefix)
    return data


class Answer:
    def __init__(self, sheet: Sheet, earlier: Question | None) -> None:
        self._sheet, self._earlier = sheet, earlier.choice_sets if earlier else {}
        self.options, self.truth = Options(sheet), Options(sheet, TRUTH)
        del self.truth.rows[2:]
        self.accepted = self._accepted("")
        self.rubric = sheet.rows("criterion", "points")
        stem = sheet["question"].text[:MAX_TEXT_LENGTH]
        self._gaps = list(dict.fromkeys(NAMED_GAP.findall(stem)))

    @cached_property
    def blanks(self) -> list[Blank]:
        return [self.blank(name) for name in self._gaps[:MAX_ROWS]]

    def blank(self, name: str = "") -> Blank:
        """With no name, it is the pattern from which the page makes new ones."""
        options = Options(self._sheet, f"{name}-", f"{{{{{name}}}}}")
        return Blank(name, self._accepted(options.prefix), options)

    def to_json(self, kind: str) -> dict[str, Any]:
        """With stand-ins for what is missing, of which the sheet takes note."""
        sheet, content = self._sheet, dict[str, Any]()
        if kind in PARTS["options"] or kind in PARTS["truth"]:
            options = self.truth if kind in PARTS["truth"] else self.options
            content = options.to_json(self._earlier.get(""), many=kind == "multiple_answer")
        elif kind in PARTS["accepted"]:
            content = self._spellings(self.accepted, "")
        elif kind in PARTS["blanks"]:
            content["blanks"] = self._blanks(kind)
        elif kind in PARTS["value"]:
            tolerance = sheet["tolerance"]
            content = self._figure("value", "calculation")
            margin = sheet.number(tolerance, gettext("the tolerance")) if tolerance.text else 0
            content["tolerance"] = str(margin)
            if margin < 0:
                sheet.lacks(gettext("Give the tolerance without a minus sign."), tolerance)
        elif kind in PARTS["bounds"]:
            for name in ("minimum", "maximum"):
                content |= self._figure(name, f"{name}_calculation")
        else:
            content["rubric"] = self._criteria()
            content["model_answer"] = sheet.explanation(
                sheet["model_answer"], gettext("Write a model answer.")
            )
        if kind in PARTS["unit"]:
            content["unit"] = sheet.text(sheet["unit"])
        if kind in PARTS["explanation"]:
            content["explanation"] = sheet.explanation(
                sheet["explanation"], gettext("Explain the answer.")
            )
        return content

    def _accepted(self, prefix: str) -> list[Field]:
        return [field for (field,) in self._sheet.rows(f"{prefix}accepted_answers")]

    def _spellings(self, fields: list[Field], gap: str) -> dict[str, Any]:
        spellings = [self._sheet.text(field) for field in fields if field.text]
        if not spellings:
            self._sheet.lacks(
                gettext("Give an accepted answer for %(gap)s.") % {"gap": gap}
                if gap
                else gettext("Give an accepted answer."),
                fields[0],
            )
        too_many = (
            gettext("Keep to %(limit)s accepted answers for %(gap)s.")
            % {"limit": MAX_ROWS, "gap": gap}
            if gap
            else gettext("Keep to %(limit)s accepted answers.") % {"limit": MAX_ROWS}
        )
        return {"accepted_answers": self._few(spellings, too_many) or [""]}

    def _blanks(self, kind: str) -> dict[str, Any]:
        sheet = self._sheet
        self._few(self._gaps, gettext("Keep to %(limit)s gaps.") % {"limit": MAX_ROWS})
        if not self._gaps or not all(name.strip() for name in self._gaps):
            sheet.lacks(
                gettext("Mark each gap with a name, such as {{deadline}}."), sheet["question"]
            )
        if not self._gaps:
            return {"": {"accepted_answers": [""], "options": ["", ""], "correct_answer": "A"}}
        return {
            blank.name: self._spellings(blank.accepted, f"{{{{{blank.name}}}}}")
            if kind in PARTS["typed"]
            else blank.options.to_json(self._earlier.get(blank.name))
            for blank in self.blanks
        }

    def _figure(self, name: str, working: str) -> dict[str, Any]:
        sheet, what = self._sheet, str(_FIGURES[name])
        return {name: str(sheet.number(sheet[name], what)), working: sheet.text(sheet[working])}

    def _criteria(self) -> list[dict[str, str]]:
        sheet, rows = self._sheet, []
        used = [row for row in self.rubric if row[0].text]
        for criterion, field in self._few(
            used, gettext("Keep to %(limit)s criteria.") % {"limit": MAX_ROWS}
        ):
            number = criterion.place + 1
            what = gettext("the number of points for criterion %(number)s") % {"number": number}
            if (points := sheet.number(field, what)) <= 0:
                sheet.lacks(
                    gettext("The number of points for criterion %(number)s must be more than 0.")
                    % {"number": number},
                    field,
                )
            rows.append({"criterion": sheet.text(criterion), "points": str(abs(points) or 1)})
        if not rows:
            sheet.lacks(gettext("Give the rubric its criteria."), self.rubric[0][0])
        return rows or [{"criterion": "", "points": "1"}]

    def _few(self, rows: list[Any], too_many: str) -> list[Any]:
        if len(rows) > MAX_ROWS:
            self._sheet.lacks(too_many)
        return rows[:MAX_ROWS]
