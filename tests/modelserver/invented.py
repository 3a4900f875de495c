"""Invents questions of every type from a passage's own words, so they are in its language.

A question depends on its seed alone, and no two are alike. The server keeps no state, yet as the
fact checker it must find the key. So each question holds made-up words that encode it: a right
option's or a true statement's ends in `_MARK`, and other answers are computed from the stem's.
"""

import random
import re

_MARK = "zo"
# Words that could make a question seem to name its source, or trip a flaw rule.
_AVOIDED = re.compile(
    r"text|passage|ex(?:cerpt|tract)|annex|recital|provision|regulation|directive|article|chapter"
    r"|section|paragraph|verordnung|richtlinie|règlement|option|answer|choice|above|below|these"
    r"|correct|right|wrong|true|false|^(?:law|all|any|not|only|never|always|every|none|except)$"
)
_FILLER = "record notice period review measure person public report system body".split()
_COIN = re.compile(rf"\b(?:[bdfgklmnprst][aeiou]){{3}}(?:{_MARK}|zu)\b")
_LETTERS = "ABCD"


class Inventor:
    def __init__(self, seed, passage):
        self.chance = random.Random(seed)
        self.passage = passage
        words = re.findall(r"\b[^\W\d_]{3,}\b", passage.lower())
        self.words = [word for word in words if not _AVOIDED.search(word)] or _FILLER
        self.difficulty = self.chance.choice(["easy", "medium", "hard"])
        self.is_true = True

    def write(self, kind):
        coin = coin_word(self.chance, self.is_true)
        stem = f"{self._phrase(14).capitalize()} {coin}"
        fields = getattr(self, "_" + kind.replace(" ", "_"))(stem, coin)
        words = self.chance.choice(quotable_lines(self.passage))
        start = self.chance.randrange(max(1, len(words) - 12))
        quote = " ".join(words[start : start + 12])
        return {
            "evidence": [quote],
            "difficulty": self.difficulty,
            "question": f"{stem}?",
            **fields,
        }

    def _multiple_choice(self, stem, coin):
        return {**self._options("B"), "correct_answer": "B"}

    def _multiple_answer(self, stem, coin):
        keys = sorted(self.chance.sample(_LETTERS, self.chance.randint(1, 3)))
        return {**self._options(keys), "correct_answers": keys}

    def _true_or_false(self, stem, coin):
        explanations = {f"explanation_for_{each}": self._sentence() for each in ("true", "false")}
        return {"question": f"{stem}.", "is_true": self.is_true, **explanations}

    def _fill_in_the_blank(self, stem, coin):
        return {
            "question": f"{stem} _____.",
            "accepted_answers": [typed_word(coin, 0)],
            "explanation": self._sentence(),
        }

    def _multiple_blanks(self, stem, coin):
        blanks = [
            {"name": name, "accepted_answers": [typed_word(coin, n)]}
            for n, name in enumerate(("first", "second"))
        ]
        return {"question": self._gapped(stem), "blanks": blanks, "explanation": self._sentence()}

    def _multiple_dropdowns(self, stem, coin):
        blanks = [
            {"name": name, **self._multiple_choice(stem, coin)} for name in ("first", "second")
        ]
        return {"question": self._gapped(stem), "blanks": blanks}

    def _numerical(self, stem, coin):
        value = _number(coin)
        figures = {"calculation": f"{value - 7} + 7", "value": str(value), "tolerance": "0"}
        return {**figures, "unit": "h", "explanation": self._sentence()}

    def _numerical_range(self, stem, coin):
        value = _number(coin)
        figures = {"minimum_calculation": f"{value} - 2", "minimum": str(value - 2)}
        figures |= {"maximum_calculation": f"{value} + 2", "maximum": str(value + 2)}
        return {**figures, "unit": "h", "explanation": self._sentence()}

    def _essay(self, stem, coin):
        rubric = [
            {"criterion": f"{self._phrase(6)} {coin_word(self.chance)}", "points": n}
            for n in (1, 2, 2)
        ]
        return {"rubric": rubric, "model_answer": f"{self._sentence()} {self._sentence()}"}

    def _options(self, keys):
        return {
            "options": {
                x: f"{self._phrase(3).capitalize()} {coin_word(self.chance, x in keys)}"
                for x in _LETTERS
            },
            "explanations": {letter: self._sentence() for letter in _LETTERS},
        }

    def _gapped(self, stem):
        return f"{stem} {{{{first}}}} {self._phrase(3)} {{{{second}}}}."

    def _phrase(self, length):
        return " ".join(self.chance.choices(self.words, k=length))

    def _sentence(self):
        return f"{self._phrase(14).capitalize()}."


def quotable_lines(passage):
    lines = [line.split() for line in passage.split("\n") if "&lt;" not in line]
    return [line for line in lines if len(line) >= 6] or [max(lines, key=len)]


def solve(shown, passage):
    """The key of an invented question. For any other, the first option that is in the passage."""
    options = shown.get("options", {})
    coin = next(iter(_COIN.findall(shown["question"])), None)
    if coin is None:
        in_passage = [label for label, text in options.items() if text.lower() in passage.lower()]
        return in_passage[:1] if in_passage and "." not in in_passage[0] else guess(shown)
    if marked := [label for label, text in options.items() if text.endswith(_MARK)]:
        return marked
    if options:
        return ["A" if coin.endswith(_MARK) else "B"]
    if "highest" in shown["answer_with"]:
        return [str(_number(coin) - 2), str(_number(coin) + 2)]
    if "number" in shown["answer_with"]:
        return [str(_number(coin))]
    return [typed_word(coin, place) for place in range(len(guess(shown)))]


def guess(shown):
    """An answer of the right form."""
    if options := shown.get("options"):
        return [label for label in options if label.endswith("A")]
    return ["1"] * max(1 + ("highest" in shown["answer_with"]), shown["question"].count("{{"))


def coin_word(chance, is_marked=False):
    syllables = (chance.choice("bdfgklmnprst") + chance.choice("aeiou") for _ in range(3))
    return "".join(syllables) + (_MARK if is_marked else "zu")


def typed_word(coin, place):
    return coin_word(random.Random(f"{coin}:{place}"))[:-2]


def _number(coin):
    return random.Random(coin).randrange(10, 1_000_000)
