"""How Moodle files a question: its name, ID number, tags and category."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html.entities import html5

from generation.questions.base import Question
from generation.questions.multiple_choice import TrueFalse
from generation.questions.true_and_false import WORDS
from review.formats.incoming import Found
from review.formats.markup import xml_safe
from review.formats.outgoing import Item

_LONGEST_NAME = 255
_LONGEST_TAG = 50
_TAGGED_FIELDS = ("language", "difficulty", "focus")
# Moodle or GIFT's comments would change these.
_UNFIT_FOR_TAG = re.compile(r"[<>`,\[\]\\]")
# Without one, a question would land in the category of the one before it.
_NO_CATEGORY = ("Uncategorised",)
_ENTITY = re.compile(r"&(#[0-9]{1,8};|#[xX][0-9a-fA-F]{1,8};|\w{1,32};)")
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_ID_NUMBER = re.compile(rf"({_ID.pattern})-r[0-9]+")


def id_number(item: Item) -> str:
    """With the revision, since Moodle drops an ID number that the category already has."""
    return f"{item.id}-r{item.revision}"


def tags(item: Item) -> list[str]:
    fields = [f"{name}:{item.data[name]}" for name in _TAGGED_FIELDS if item.data.get(name)]
    fields += ["translation:unofficial"] if item.is_unofficial else []
    # Every question is tagged with its id, so this one finds an original and its translations.
    fields += [str(item.data["variant_of"])] if item.data.get("variant_of") else []
    return [
        tag
        for tag in (item.id, f"revision:{item.revision}", *fields)
        if len(tag) <= _LONGEST_TAG and tag.isprintable() and not _UNFIT_FOR_TAG.search(tag)
    ]


def as_name(text: str) -> str:
    """Moodle cuts from a name whatever follows a `<`, but shows entities as characters."""
    text = xml_safe(text)
    escaped = _ENTITY.sub(r"&amp;\1", text).replace("<", "&lt;")
    return escaped if len(escaped) <= _LONGEST_NAME else re.sub("[<&]", " ", text)


def category_path(names: Sequence[str]) -> str:
    """It names no context, so that it lands in whichever bank the teacher has open."""
    doubled = (as_name(name).strip().replace("/", "//") for name in names)
    # A space tells a name's own slash from the one that parts it from the next.
    parts = [re.sub("/$", "/ ", re.sub("^/", " /", name)) for name in doubled if name]
    return "/".join(["top", *(parts or _NO_CATEGORY)])


def category_names(path: str) -> tuple[str, ...]:
    parts = (part.replace("//", "/").strip() for part in re.split("(?<!/)/(?!/)", path))
    names = [decoded(part) for part in parts if part]
    if names and re.fullmatch(r"\$\w+\$", names[0]):
        del names[0]
    if names[:1] == ["top"]:
        del names[0]
    return () if tuple(names) == _NO_CATEGORY else tuple(names)


def labelled(found: Found, number: str, all_tags: Iterable[str]) -> Found:
    """Takes back what our own ID number and tags say, and keeps the other tags."""
    ours = _ID_NUMBER.fullmatch(number)
    found, others = replace(found, id=ours[1] if ours else number), []
    for tag in filter(None, all_tags):
        field, _, value = tag.partition(":")
        if ours and field in _TAGGED_FIELDS:
            found = replace(found, **{field: value})  # type: ignore[arg-type]
        elif not (ours and (_ID.fullmatch(tag) or field == "revision")):
            others.append(tag)
    return replace(found, tags=tuple(others), question=_in_language(found.question, found.language))


def _in_language(question: Question, language: str) -> Question:
    """Moodle's true/false questions store no words."""
    if not isinstance(question, TrueFalse) or language not in WORDS:
        return question
    options = list(zip(WORDS[language], question.explanations, strict=True))
    return TrueFalse.create(question.stem, options, 0 if question.is_true else 1)


def decoded(text: str) -> str:
    """Only whole entities count, so `R&notes` stays as it is."""
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    return html.unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])
