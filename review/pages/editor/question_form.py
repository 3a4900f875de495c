"""A form for each type of question, which gives back the public JSON shape."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms

from generation.agents.replies import storable
from generation.drafts import Difficulty
from generation.questions.base import Question
from generation.questions.blanks import FillInBlank, MultipleBlanks
from generation.questions.choices import ChoiceQuestion
from generation.questions.essay import Essay
from generation.questions.multiple_answer import MultipleAnswer
from generation.questions.multiple_choice import TrueFalse
from generation.questions.types import question_from_json
from review import decisions
from review.pages.seen_form import SeenForm

MAX_TEXT_LENGTH = 4000
_SPARE_CRITERIA = 2
_FIGURES = ("value", "tolerance", "minimum", "maximum")
_NOTES = ("unit", "calculation", "minimum_calculation", "maximum_calculation")


class TextField(forms.CharField):
    def __init__(self, label: str, initial: Any, **options: Any) -> None:
        widget = forms.Textarea({"rows": 2})
        super().__init__(
            label=label, initial=initial, max_length=MAX_TEXT_LENGTH, widget=widget, **options
        )

    def to_python(self, value: Any) -> Any:
        return " ".join(storable(value or "").split())


class LinesField(forms.CharField):
    def __init__(self, label: str, lines: list[str], help_text: str) -> None:
        super().__init__(
            label=label,
            initial="\n".join(" ".join(line.split()) for line in lines),
            help_text=help_text,
            max_length=5 * MAX_TEXT_LENGTH,
            widget=forms.Textarea({"rows": 3}),
        )

    def clean(self, value: Any) -> list[str]:
        lines = storable(super().clean(value)).splitlines()
        return [" ".join(line.split()) for line in lines if line.strip()]


@dataclass
class _Part:
    """Some fields that belong together, and how to put what they hold into the question's JSON."""

    fields: dict[str, forms.Field]
    store: Callable[[Mapping[str, Any], dict[str, Any]], None]
    title: str = field(default="")


class QuestionForm(SeenForm):
    def __init__(
        self, question: Question, difficulty: str, quotes: list[str], data: Any, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self._content = question.to_json()
        self._parts = [
            _simple({"question": TextField("Question", question.stem)}),
            *_answer_parts(question),
        ]
        self._tail = {
            "evidence": LinesField(
                "Evidence", quotes, "the provision’s exact words, a quote on each line"
            ),
            "difficulty": forms.ChoiceField(
                label="Difficulty",
                initial=difficulty,
                choices=[(d.value, d.value) for d in Difficulty],
            ),
        }
        for part in self._parts:
            self.fields.update(part.fields)
        self.fields.update(self._tail)

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        named = [(part.title, part.fields) for part in self._parts] + [("", self._tail)]
        return [(title, [self[name] for name in fields]) for title, fields in named]

    def edit(self) -> decisions.Edit:
        """Raises `InvalidQuestion` for what no single field can tell."""
        for part in self._parts:
            part.store(self.cleaned_data, self._content)
        return decisions.Edit(
            question_from_json(self._content),
            Difficulty(self.cleaned_data["difficulty"]),
            tuple(self.cleaned_data["evidence"]),
        )


def _answer_parts(question: Question) -> Iterator[_Part]:
    content = question.to_json()
    for blank, choices in question.choice_sets.items():
        yield _choices(blank, choices)
    if isinstance(question, FillInBlank):
        yield _simple({"accepted_answers": _spellings(question.accepted_answers)})
    if isinstance(question, MultipleBlanks):
        yield from (_typed_blank(name, accepted) for name, accepted in question.blanks.items())
    if isinstance(question, Essay):
        yield _rubric(content["rubric"])
    fields: dict[str, forms.Field] = {}
    for name in (*_FIGURES, *_NOTES, "explanation", "model_answer"):
        if name in content:
            label = name.replace("_", " ").capitalize()
            fields[name] = TextField(label, content[name], required=name not in _NOTES)
    if fields:
        yield _simple(fields)


def _simple(fields: dict[str, forms.Field]) -> _Part:
    return _Part(
        fields, lambda data, content: content.update({name: data[name] for name in fields})
    )


def _spellings(accepted: tuple[str, ...]) -> LinesField:
    return LinesField("Accepted answers", list(accepted), "one spelling on each line")


def _typed_blank(name: str, accepted: tuple[str, ...]) -> _Part:
    def store(data: Mapping[str, Any], content: dict[str, Any]) -> None:
        content["blanks"][name] = {"accepted_answers": data[f"{name}-accepted_answers"]}

    return _Part({f"{name}-accepted_answers": _spellings(accepted)}, store, f"Blank {{{{{name}}}}}")


def _choices(blank: str, choices: ChoiceQuestion) -> _Part:
    prefix = f"{blank}-" if blank else ""
    is_fixed, is_multiple = isinstance(choices, TrueFalse), isinstance(choices, MultipleAnswer)
    fields: dict[str, forms.Field] = {}
    for letter, option in choices.lettered.items():
        if not is_fixed:
            fields[f"{prefix}option_{letter}"] = TextField(f"Option {letter}", option.text)
        label = f"Explanation for “{option.text}”" if is_fixed else f"Explanation {letter}"
        fields[f"{prefix}explanation_{letter}"] = TextField(label, option.explanation)
    letters = [(x, option.text if is_fixed else x) for x, option in choices.lettered.items()]
    fields[f"{prefix}key"] = (
        forms.MultipleChoiceField(
            label="Right options",
            choices=letters,
            initial=choices.key_letters,
            widget=forms.CheckboxSelectMultiple,
        )
        if is_multiple
        else forms.ChoiceField(
            label="Key", choices=letters, initial=choices.key_letters[0], widget=forms.RadioSelect
        )
    )

    def store(data: Mapping[str, Any], content: dict[str, Any]) -> None:
        target = content["blanks"][blank] if blank else content
        target["correct_answers" if is_multiple else "correct_answer"] = data[f"{prefix}key"]
        for letter, option in choices.lettered.items():
            target["options"][letter] = data.get(f"{prefix}option_{letter}", option.text)
            target["explanations"][letter] = data[f"{prefix}explanation_{letter}"]

    return _Part(fields, store, f"Dropdown {{{{{blank}}}}}" if blank else "")


def _rubric(rows: list[dict[str, Any]]) -> _Part:
    rows = [*rows, *[{"criterion": "", "points": 1}] * _SPARE_CRITERIA]
    fields: dict[str, forms.Field] = {}
    for n, row in enumerate(rows, 1):
        fields[f"criterion_{n}"] = TextField(f"Criterion {n}", row["criterion"], required=False)
        fields[f"points_{n}"] = TextField(
            f"Points for criterion {n}", row["points"], required=False
        )

    def store(data: Mapping[str, Any], content: dict[str, Any]) -> None:
        content["rubric"] = [
            {"criterion": data[f"criterion_{n}"], "points": data[f"points_{n}"]}
            for n in range(1, len(rows) + 1)
            if data[f"criterion_{n}"]
        ]

    return _Part(fields, store, "Rubric (empty a criterion to remove it)")
