"""The form for a question of any type.

Its rows come and go in the browser, and a half-filled one must still give a wording to check.
So it is read from what was sent, and is not one of Django's forms.
"""

from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy

from generation.brief import BUILT_IN_FOCUSES
from generation.drafts import Difficulty
from generation.models import Revision
from generation.questions.base import Question
from generation.questions.true_and_false import WORDS
from generation.questions.types import DEFAULT_TYPE, TYPES, question_from_json
from regulations.models import Chunk
from review.edits import Edit
from review.pages.editor.answers import MAX_ROWS, PARTS, TRUTH, Answer, answer_data
from review.pages.editor.sheet import MAX_TEXT_LENGTH, Data, Field, Sheet
from review.quoting import Quote

_MAX_QUOTE_LENGTH = 5 * MAX_TEXT_LENGTH
_CHOOSE = {
    "type": gettext_lazy("Choose a type from the list."),
    "difficulty": gettext_lazy("Choose a difficulty from the list."),
    "focus": gettext_lazy("Choose a focus from the list."),
}


def stored_data(revision: Revision, chunk: Chunk | None, start: Question | None = None) -> Data:
    """`chunk` is the text that the new wording will rest on, which may be a later one."""
    draft, anchor = revision.draft(), revision.anchor_or_none()
    quotes = [Quote.of(anchor.parsed(), span) for span in draft.evidence] if anchor else []
    quotes = quotes or list(map(Quote, draft.quotes))
    if anchor != chunk:
        quotes = [Quote(quote.words) for quote in quotes]
    return data_of(start or draft.question, revision.difficulty, quotes)


def data_of(question: Question, difficulty: str, quotes: Sequence[Quote]) -> Data:
    own = {"question": [question.stem], "difficulty": [difficulty]}
    return Data(answer_data(question) | own | _quote_data(quotes))


def blank_data(language: str, quotes: Sequence[Quote]) -> Data:
    return Data(
        {
            "type": [DEFAULT_TYPE],
            "difficulty": [Difficulty.MEDIUM.value],
            "points": ["1", "1"],
            f"{TRUTH}option": list(WORDS.get(language, WORDS["en"])),
            **_quote_data(quotes),
        }
    )


def whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


class QuestionForm:
    def __init__(
        self, data: Data, earlier: Question | None = None, *, is_imported: bool = False
    ) -> None:
        """An edit keeps the type of the earlier wording. A new question may have any."""
        sheet = self.sheet = Sheet(data, may_be_bare=is_imported)
        self.types = [earlier.type] if earlier else list(TYPES)
        self.type = earlier.type if earlier else self._one_of("type", self.types)
        self.difficulties, self.focuses = [d.value for d in Difficulty], list(BUILT_IN_FOCUSES)
        self.answer, self.quotes = Answer(sheet, earlier), sheet.rows("quote", "occurrence")
        stem = sheet.text(sheet["question"], gettext("Write the question."))
        content = {"type": self.type, "question": stem, **self.answer.to_json(self.type)}
        self.wording = Edit(
            question_from_json(content),
            Difficulty(self._one_of("difficulty", self.difficulties)),
            self._evidence(),
            self._one_of("focus", self.focuses) if sheet["focus"].text else "",
        )

    @property
    def parts(self) -> dict[str, str]:
        """Attributes for the parts of the types on offer. The chosen type's are on show."""
        return {
            name: format_html(
                'data-types="{}"{}', " ".join(types), "" if self.type in types else " hidden"
            )
            for name, types in PARTS.items()
            if set(types) & set(self.types)
        }

    def _one_of(self, name: str, choices: list[str]) -> str:
        field = self.sheet[name]
        if field.text not in choices:
            self.sheet.refuse(str(_CHOOSE[name]), field)
            return choices[0]
        return field.text

    def _evidence(self) -> tuple[Quote, ...]:
        sheet, rows = self.sheet, [row for row in self.quotes if row[0].text]
        if not rows:
            advice = gettext("Give evidence: select the words of the law that prove the answer.")
            sheet.wants(advice, Field("quote"))
        elif len(rows) > MAX_ROWS:
            sheet.refuse(gettext("Keep to %(limit)s quotes.") % {"limit": MAX_ROWS})
        return tuple(
            Quote(sheet.text(words, limit=_MAX_QUOTE_LENGTH), whole_number(occurrence.text))
            for words, occurrence in rows[:MAX_ROWS]
        )


def _quote_data(quotes: Sequence[Quote]) -> dict[str, list[str]]:
    return {
        "quote": [quote.words for quote in quotes],
        "occurrence": ["" if q.occurrence is None else str(q.occurrence) for q in quotes],
    }
