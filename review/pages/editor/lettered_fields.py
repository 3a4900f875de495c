"""Posts that name a field for each option or criterion, as in `option_A` and `points_1`.

Earlier releases' form did, and a tab left open or a script may still send them.
"""

import re
from string import ascii_uppercase

from generation.questions.base import Question
from review.pages.editor.answers import PARTS, TRUTH
from review.pages.editor.sheet import Data

_OPTION = re.compile(r"(.*-|)(option|explanation)_([A-Z])")
_CRITERION = re.compile(r"(criterion|points)_([1-9]\d?)")


def with_lettered_fields(sent: Data, stored: Data, earlier: Question) -> Data:
    """What was sent, with any such fields put in their rows."""
    data = Data({name: list(values) for name, values in sent.lists()})
    truth = TRUTH if earlier.type in PARTS["truth"] else ""

    def put(column: str, place: int, text: str) -> None:
        texts = data.setlistdefault(column)
        texts += [""] * (place + 1 - len(texts))
        texts[place] = text

    for name, texts in sent.lists():
        if match := _OPTION.fullmatch(name):
            prefix = match[1] or truth
            # That form sent no ids, nor the words for true and false.
            for column in (f"{prefix}option", f"{prefix}option_id"):
                data.setlistdefault(column, stored.getlist(column))
            column = "option" if match[2] == "option" else "option_explanation"
            put(prefix + column, ascii_uppercase.index(match[3]), texts[-1])
        elif match := _CRITERION.fullmatch(name):
            put(match[1], int(match[2]) - 1, texts[-1])
        elif name.endswith("accepted_answers"):
            data.setlist(name, [line for text in texts for line in text.split("\n")])
    if truth and "key" in sent:
        data.setlist(f"{truth}key", sent.getlist("key"))
    if "evidence" in sent:
        # An untouched quote stays on the words that it was on, even if they come twice.
        places = dict(zip(stored.getlist("quote"), stored.getlist("occurrence"), strict=True))
        quotes = sent.getlist("evidence")[-1].splitlines()
        data.setlist("quote", quotes)
        data.setlist("occurrence", [places.get(quote, "") for quote in quotes])
    return data
