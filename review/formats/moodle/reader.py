"""Reads Moodle XML, from version 1.9 on."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial

import lxml.etree

from generation.questions.base import InvalidQuestion, Question
from generation.questions.true_and_false import WORDS
from regulations.chunks import UnreadableFile
from regulations.readers import safe_xml
from review.formats.incoming import Found, Skipped, Source, attempt
from review.formats.markup import Element, xml_safe
from review.formats.moodle import answers, cloze_reader, labels
from review.formats.moodle.answers import FULL, Answer
from review.formats.moodle.texts import AUTO, HTML, MARKDOWN, PLAIN, Texts

_FIRST_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(\w+)", re.DOTALL)
# A recording can be more than the parser takes in one element.
_FILE_CONTENT = re.compile(r'(encoding="base64">)[A-Za-z0-9+/=]++')
# Moodle's export puts a cloze's gaps back after it has escaped the text around them.
_UNESCAPED_GAPS = re.compile(
    r"""(<!--\ question:\ [0-9]++\s*+-->\s*+<question\ type="cloze">\s*+<name>\s*+.{0,999}+\s*+
    </name>\s*+<questiontext\ format="\w++">\s*+<text>)
    ((?>(?:[^<>&{]|\{(?>(?:[^{}\\\]]|\\.|\](?!\]>))*)\})*))(?=</text>)""",
    re.VERBOSE,
)
# Two widely used plugins.
_SEVERAL_CHOICES = ("multichoiceset", "oumultiresponse")
_MISSING_WORDS = {"gapselect": "selectoption", "ddwtos": "dragbox"}
_COMBINED_FEEDBACK = ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback")
_WORDS_FOR_FALSE = {false.casefold() for _, false in WORDS.values()}
# "Your answer is partially correct.", in any language.
_STOCK_PHRASE_WORDS = 7


def recognises(source: Source) -> bool:
    # Without parsing, since a question in a text file may start with a tag.
    if not re.match(r"\s*<", source.text):
        return False
    return next((tag[1] for tag in _FIRST_TAG.finditer(source.text) if tag[1]), "") == "quiz"


def read(source: Source) -> Iterator[Found | Skipped]:
    if not recognises(source):
        raise UnreadableFile("it is not Moodle XML, which starts with <quiz>")
    # Moodle exports control characters too, although they are not XML.
    text = _FILE_CONTENT.sub(r"\1", xml_safe(source.text))
    root = safe_xml.parse(_UNESCAPED_GAPS.sub(r"\1<![CDATA[\2]]>", text))
    category: tuple[str, ...] = ()
    for entry in root.iter("question"):
        if entry.get("type") == "category":
            category = labels.category_names(_content(entry.find("category")))
            continue
        place, name = f"line {entry.sourceline}", labels.decoded(_content(entry.find("name")))
        yield attempt(partial(_Entry(entry).found, place, name, category), place, name)


class _Entry:
    def __init__(self, element: Element) -> None:
        self.element, self.texts = element, Texts()
        self.kind = (element.get("type") or "").strip().lower()
        self.source = _content(element.find("questiontext"))
        self.format = _format(element.find("questiontext"), HTML)

    def found(self, place: str, name: str, category: tuple[str, ...]) -> Found:
        question, general = self._question(), self._shown(self.element.find("generalfeedback"))
        if self._setting("image"):
            self.texts.warn("A picture was left out.")
        if any(_content(hint) for hint in self.element.iterfind("hint")):
            self.texts.warn("Its hints were left out.")
        if self._setting("hidden") == "1":
            self.texts.warn("It was a draft or hidden in Moodle.")
        found = Found(question, place, name, category=category, warnings=tuple(self.texts.warnings))
        tags = map(_content, self.element.iterfind("*/tag"))
        found = labels.labelled(found, self._setting("idnumber"), tags)
        return found.with_general_feedback(general)

    def _question(self) -> Question:
        texts = self.texts
        if self.kind in ("cloze", "multianswer"):
            names = [_content(name) for name in self.element.iterfind("blankname")]
            return cloze_reader.embedded(self.source, self.format, texts, names)
        if self.kind in _MISSING_WORDS:
            return self._missing_words()
        stem = texts.read(self.source, self.format)
        if self.kind == "multichoice" and self._setting("single") not in ("false", "0"):
            return answers.one_choice(stem, self._options(), texts)
        if self.kind == "multichoice" or self.kind in _SEVERAL_CHOICES:
            return answers.several_choices(stem, self._options(), texts)
        if self.kind == "truefalse":
            return self._true_or_false(stem)
        if self.kind == "shortanswer":
            if self._setting("usecase") in ("1", "true"):
                texts.warn(answers.IGNORES_CASE)
            return answers.typed(stem, self._answers(), texts)
        if self.kind == "numerical":
            self._read_units()
            return answers.numerical(stem, self._answers(), texts)
        if self.kind == "essay":
            if self._shown(self.element.find("responsetemplate")):
                texts.warn("The template for the response was left out.")
            return answers.essay(stem, self._shown(self.element.find("graderinfo")), texts)
        raise InvalidQuestion(answers.unsupported(self.kind))

    def _answers(self, *, are_shown: bool = False) -> list[Answer]:
        listed = []
        for answer in self.element.iterfind("answer"):
            text = self._shown(answer) if are_shown else _content(answer)
            if self.kind == "numerical":
                text = f"{text}:{answer.findtext('tolerance') or ''}" if text != "*" else text
            listed.append(Answer(text, _weight(answer), self._shown(answer.find("feedback"))))
        return listed

    def _options(self) -> list[Answer]:
        if_right, if_wrong = self._combined_feedback()
        return [
            replace(each, feedback=each.feedback or (if_right if each.weight > 0 else if_wrong))
            for each in self._answers(are_shown=True)
        ]

    def _combined_feedback(self) -> tuple[str, str]:
        """For a right and a wrong response. Moodle fills all three with stock phrases."""
        right, partly, wrong = (self._shown(self.element.find(tag)) for tag in _COMBINED_FEEDBACK)
        if all(0 < len(text.split()) <= _STOCK_PHRASE_WORDS for text in (right, partly, wrong)):
            return "", ""
        return right, wrong

    def _true_or_false(self, stem: str) -> Question:
        listed = self._answers()
        # Old files have the words in the site's language.
        if listed and listed[0].text.casefold() in _WORDS_FOR_FALSE:
            listed.reverse()
        is_right = [answer.weight > 0 for answer in listed]
        if len(listed) != 2 or is_right[0] == is_right[1]:
            raise InvalidQuestion("it needs the answers true and false, with one marked as right")
        if listed[1].text.casefold() not in _WORDS_FOR_FALSE:
            self.texts.warn(f"“{listed[0].text[:40]}” was taken to mean true. Check the key.")
        return answers.true_or_false(stem, is_right[0], listed[0].feedback, listed[1].feedback)

    def _missing_words(self) -> Question:
        choices = [
            (self.texts.read(_content(choice), AUTO), (choice.findtext("group") or "1").strip())
            for choice in self.element.iterfind(_MISSING_WORDS[self.kind])
        ]
        if self.kind == "ddwtos":
            self.texts.warn("Its words are now picked from dropdowns, not dragged.")
        if any(self._combined_feedback()):
            self.texts.warn("The feedback on the response as a whole was left out.")
        return cloze_reader.missing_words(self.source, self.format, choices, self.texts)

    def _read_units(self) -> None:
        units = self.element.findall("units/unit")
        for unit in units:
            if answers.number(unit.findtext("multiplier") or "1", "a unit's multiplier") == 1:
                self.texts.unit = self.texts.unit or (unit.findtext("unit_name") or "").strip()
        if len(units) > 1 or (units and self._setting("unitgradingtype") not in ("", "0")):
            self.texts.warn("The answer is now a number alone: units are not converted or marked.")

    def _shown(self, element: Element | None) -> str:
        return self.texts.read(_content(element), _format(element, self.format))

    def _setting(self, tag: str) -> str:
        return (self.element.findtext(tag) or "").strip()


def _content(element: Element | None) -> str:
    """What its `<text>` holds. Old files leave that tag out, and hand-made ones the CDATA."""
    if element is None:
        return ""
    if (text := element.find("text")) is None:
        return (element.text or "").strip()
    markup = (lxml.etree.tostring(child, encoding="unicode") for child in text)
    return "".join([text.text or "", *markup]).strip()


def _format(element: Element | None, default: str) -> str:
    name = default if element is None else (element.get("format") or default).strip()
    return name if name in (AUTO, PLAIN, MARKDOWN) else HTML


def _weight(answer: Element) -> Decimal:
    if (percent := answer.get("fraction")) is not None:
        return answers.number(percent.strip() or "0", "a weight")
    return answers.number(answer.findtext("fraction") or "0", "a weight") * FULL
