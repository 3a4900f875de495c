"""What a bank and its objectives may hold. Each check returns the value as it is stored."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from generation.brief import MAX_LENGTHS
from generation.questions.types import TYPES
from regulations.language import NAMES
from regulations.models import Regulation
from regulations.refusals import Refused

MAX_NAME, MAX_TITLE = 200, 300
# Each run for the bank is given both.
MAX_AUDIENCE, MAX_SYLLABUS = MAX_LENGTHS["audience"], MAX_LENGTHS["syllabus"]
MAX_QUESTIONS, MAX_OBJECTIVES = 10_000, 200
# PostgreSQL stores no NUL, XML no other control character, and nothing a lone surrogate.
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff]")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def name(text: str) -> str:
    return _line(text, MAX_NAME, _("Give the bank a name."))


def title(text: str) -> str:
    return _line(text, MAX_TITLE, _("Give every objective a title."))


def audience(text: str) -> str:
    if not (text := _paragraphs(text, MAX_AUDIENCE)):
        raise Refused(_("Say who the questions are for."))
    return text


def syllabus(text: str) -> str:
    return _paragraphs(text, MAX_SYLLABUS)


def wanted(number: int) -> int:
    if not 1 <= number <= MAX_QUESTIONS:
        raise Refused(_("Ask for 1 to %(most)d questions.") % {"most": MAX_QUESTIONS})
    return number


def target(number: int) -> int:
    if not 0 <= number <= MAX_QUESTIONS:
        raise Refused(_("A target is from 0 to %(most)d questions.") % {"most": MAX_QUESTIONS})
    return number


def languages(codes: Iterable[str]) -> list[str]:
    chosen = list(dict.fromkeys(code.strip().lower() for code in codes))
    if not chosen:
        raise Refused(_("Choose at least one language."))
    return _among(chosen, NAMES, _("There is no language %(name)r. Choose from %(known)s."))


def types(names: Iterable[str]) -> list[str]:
    refusal = _("There is no type of question %(name)r. Choose from %(known)s.")
    return _among(list(dict.fromkeys(names)), TYPES, refusal)


def regulations(chosen: Iterable[Regulation]) -> list[Regulation]:
    if not (chosen := list(dict.fromkeys(chosen))):
        raise Refused(_("Choose at least one regulation."))
    return chosen


def _among(chosen: list[str], known: Iterable[str], refusal: str) -> list[str]:
    for each in chosen:
        if each not in known:
            raise Refused(refusal % {"name": each[:40], "known": ", ".join(known)})
    return chosen


def _line(text: str, most: int, if_empty: str) -> str:
    if not (text := " ".join(storable(text).split())):
        raise Refused(if_empty)
    return _within(text, most)


def _paragraphs(text: str, most: int) -> str:
    return _within("\n".join(storable(text).strip().splitlines()), most)


def _within(text: str, most: int) -> str:
    if len(text) > most:
        refusal = _("“%(start)s…” has %(length)d characters, and at most %(most)d fit.")
        start = " ".join(text[:40].split())
        raise Refused(refusal % {"start": start, "length": len(text), "most": most})
    return text
