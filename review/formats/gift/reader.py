"""Reads GIFT as Moodle does, except where Moodle would silently get the key wrong."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from generation.questions.base import InvalidQuestion, Question
from review.formats.gift.blocks import ARROW, PARTED_ARROW, Block, blocks, revealed
from review.formats.incoming import Found, Skipped, Source, attempt
from review.formats.moodle import answers, cloze_reader, labels
from review.formats.moodle.answers import FULL, Answer
from review.formats.moodle.texts import AUTO, HTML, MARKDOWN, PLAIN, Texts

_FORMATS = {"html": HTML, "moodle": AUTO, "plain": PLAIN, "markdown": MARKDOWN}
_FORMAT = re.compile(rf"\s*+\[({'|'.join(_FORMATS)})\]")
_NAME = re.compile(r"::(.*?)::", re.DOTALL)
_WEIGHT = re.compile(r"\s*+%(-?[0-9]++(?:[.,][0-9]*+)?)%")
_TRUTH = re.compile(r"(TRUE|T|FALSE|F)\s*+(?:#|\Z)")
_LABEL = re.compile(r"\[(id|tag):((?>(?:\\\]|[^\[\]\n])+))\]")
# All that Moodle's export leaves of a question that GIFT cannot hold.
_LEFT_OUT = re.compile(r"// question: [1-9][0-9]*\s+name: (.*)")
_SIGN_OF_GIFT = re.compile(r"\A::|\{\s*+(?:[=~#]|(?:TRUE|T|FALSE|F)\s*+[#}])|\{[^{}]*+\}\Z")
_SIGN_OF_OTHERS = re.compile(
    r"^ANSWER *+:[^{\n]*+$|\A[\[{]\s*+[\"{]|\A<\?xml", re.MULTILINE | re.IGNORECASE
)


def recognises(source: Source) -> bool:
    is_named_so = ".gift" in source.name.lower()
    if not (is_named_so or "{" in source.text or "::" in source.text):
        return False
    texts = [block.text for block in blocks(source.text) if block.lines and block.category is None]
    possible = [text for text in texts if not _SIGN_OF_OTHERS.search(text)]
    likely = len(possible) if is_named_so else sum(bool(_SIGN_OF_GIFT.search(t)) for t in possible)
    # The rest may be descriptions, which look like any other text.
    return likely > 0 and likely * 3 >= len(texts)


def read(source: Source) -> Iterator[Found | Skipped]:
    category: tuple[str, ...] = ()
    for block in blocks(source.text):
        place = f"line {block.line}"
        if block.category is not None:
            category = labels.category_names(block.category)
        elif block.lines:
            named = _NAME.match(block.text)
            name = labels.decoded(revealed(named[1]).strip()) if named else ""
            text = block.text[named.end() if named else 0 :].strip()
            yield attempt(partial(_found, block, text, name, category), place, name)
        elif left_out := _LEFT_OUT.fullmatch(block.comments[0]):
            reason = "Moodle wrote only its name, since GIFT cannot hold it; export Moodle XML"
            yield Skipped(place, reason, left_out[1])


def _found(block: Block, text: str, name: str, category: tuple[str, ...]) -> Found:
    entry = _Entry(text)
    question, general = entry.read()
    warnings = tuple(entry.texts.warnings)
    found = Found(question, f"line {block.line}", name, category=category, warnings=warnings)
    marks = [
        (k, v.replace("\\]", "]").strip()) for k, v in _LABEL.findall("\n".join(block.comments))
    ]
    number = next((value for kind, value in marks if kind == "id"), "")
    found = labels.labelled(found, number, (value for kind, value in marks if kind == "tag"))
    return found.with_general_feedback(general)


class _Entry:
    def __init__(self, text: str) -> None:
        self.texts = Texts()
        self.text, self.format = _with_format(text, AUTO)

    def read(self) -> tuple[Question, str]:
        """The question, and its general feedback."""
        if cloze_reader.GAP_START.search(self.text):
            return cloze_reader.embedded(revealed(self.text), self.format, self.texts), ""
        before, _, rest = self.text.partition("{")
        inside, closing, after = rest.partition("}")
        if "{" not in self.text and "}" not in self.text:
            raise InvalidQuestion(answers.unsupported("description"))
        if not closing or "}" in before or "{" in inside:
            raise InvalidQuestion(
                r"its braces do not pair up; write \{ and \} for those in its text, and leave no "
                "blank line inside a question"
            )
        if "{" in after:
            self.texts.warn("Only its first {…} was read as answers; the rest is in its text.")
        body, _, general = inside.rpartition("####") if "####" in inside else (inside, "", "")
        body, after = body.strip(), "" if after.lstrip().startswith("//") else after
        has_gap = after and body and not _TRUTH.match(body)
        stem = self._shown(f"{before}{'_____' if has_gap else ''}{after}", own_format=False)
        # First, since an essay's rubric is in it.
        general = self._shown(general)
        return self._question(stem, body), general

    def _question(self, stem: str, body: str) -> Question:
        if not body:
            return answers.essay(stem, "", self.texts)
        if body.startswith("#"):
            return answers.numerical(stem, self._typed(body[1:]), self.texts)
        if "~" in body:
            return self._choice(stem, body)
        if "=" in body and ARROW in body:
            raise InvalidQuestion(answers.unsupported("matching"))
        if truth := _TRUTH.match(body):
            _, if_wrong, if_right = map(self._shown, [*body.split("#", 2), "", ""][:3])
            is_true = truth[1].startswith("T")
            feedback = (if_right, if_wrong) if is_true else (if_wrong, if_right)
            return answers.true_or_false(stem, is_true, *feedback)
        return answers.typed(stem, self._typed(body.replace(PARTED_ARROW, ARROW)), self.texts)

    def _choice(self, stem: str, body: str) -> Question:
        parts = _at_marks(body)
        by_line = re.split(r"\n(?=[=~])", body)
        has_key = any(part.startswith(("=", "~%")) for part in by_line)
        is_one_a_line = len(by_line) > 1 and not any("~" in part[1:] for part in by_line)
        if len(by_line) < len(parts) and has_key and is_one_a_line and body[0] in "=~":
            self.texts.warn("An = inside an option was read as text; Moodle needs \\= there.")
            parts = by_line
        options = [self._answer(part, is_shown=True) for part in parts]
        if any(part.startswith("=") for part in parts):
            return answers.one_choice(stem, options, self.texts)
        return answers.several_choices(stem, options, self.texts)

    def _typed(self, body: str) -> list[Answer]:
        parts = [part if part[0] in "=~" else f"={part}" for part in _at_marks(body)]
        return [self._answer(part, is_shown=False) for part in parts]

    def _answer(self, part: str, *, is_shown: bool) -> Answer:
        weight = FULL if part.startswith("=") else Decimal(0)
        part = part[1:] if part[0] in "=~" else part
        if given := _WEIGHT.match(part):
            weight, part = answers.number(given[1], "a weight"), part[given.end() :]
        text, _, feedback = part.partition("#")
        text = self._shown(text) if is_shown else revealed(_with_format(text, PLAIN)[0]).strip()
        return Answer(text, weight, self._shown(feedback))

    def _shown(self, text: str, *, own_format: bool = True) -> str:
        text, format = _with_format(text, self.format) if own_format else (text, self.format)
        return self.texts.read(revealed(text), format)


def _with_format(text: str, default: str) -> tuple[str, str]:
    named = _FORMAT.match(text)
    return (text[named.end() :], _FORMATS[named[1]]) if named else (text, default)


def _at_marks(body: str) -> list[str]:
    return [part for part in re.split("(?=[=~])", body) if part.strip()]
