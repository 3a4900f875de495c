"""Finds what a provision names only to say that it is not about it."""

import re

_CUES = (
    r"other than|except(?: for)?|excluding|with the exception of|(?:not|never) appl(?:y|icable) to"
    r"|ausgenommen|außer|mit Ausnahme|andere[mnrs]? als|(?:gilt|gelten) nicht für"
    r"|keine Anwendung auf|es sich nicht um"
    r"|autres? que|à l.ex(?:ception|clusion) d\w*|sauf|hormis|ne s.appliquen?t? pas"
)
# These open a condition, which is part of the rule.
_CONDITIONS = r"where|when|if|that|as|in|wenn|soweit|sofern|im|si|s.ils?|lorsqu\w*|dans|en"
# What is excepted ends with its clause, and is named within a few words.
_VERBS = r"shall|must|may|is|are|müssen|muss|dürfen|darf|doi(?:ven)?t|peu(?:ven)?t|est|sont"
_EXCEPTED = re.compile(
    rf"\b(?:{_CUES})\b(?! (?:{_CONDITIONS})\b)(?:[ ’'](?!(?:{_VERBS})\b)[\w-]+){{1,6}}",
    re.IGNORECASE,
)


def without_exceptions(text: str) -> str:
    """With spaces in their place, so that the rest stays where it was."""
    return _EXCEPTED.sub(lambda match: " " * len(match[0]), text)
