"""Names and codes that are stored in English, in the reader's language. For pages only."""

from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_noop

from regulations.language import name_of
from review.pipeline_names import PIPELINE_NAMES

_KNOWN = {
    *PIPELINE_NAMES,
    # Translators: a question's status, as in “This question is pending”.
    gettext_noop("pending"),
    gettext_noop("accepted"),
    gettext_noop("rejected"),
    gettext_noop("discarded"),
    gettext_noop("outdated"),
    gettext_noop("retired"),
    # Translators: why a wording is in the inbox, as in “Revision 2, improved”.
    gettext_noop("improved"),
    gettext_noop("edited"),
    gettext_noop("rescued"),
    gettext_noop("imported"),
    # Translators: a type of question; “true false” is a statement to judge.
    gettext_noop("multiple choice"),
    gettext_noop("multiple answer"),
    gettext_noop("true false"),
    gettext_noop("fill in blank"),
    gettext_noop("multiple blanks"),
    gettext_noop("multiple dropdowns"),
    gettext_noop("numerical"),
    gettext_noop("numerical range"),
    gettext_noop("essay"),
    # Translators: a question's difficulty or focus.
    gettext_noop("easy"),
    gettext_noop("medium"),
    gettext_noop("hard"),
    gettext_noop("conceptual"),
    gettext_noop("practical"),
    # Translators: who wrote or checked a question.
    gettext_noop("validator"),
    gettext_noop("fact checker"),
    gettext_noop("lazy student"),
    gettext_noop("grader"),
    gettext_noop("refiner"),
    gettext_noop("judge"),
    gettext_noop("translator"),
    gettext_noop("translation critic"),
    gettext_noop("code"),
    gettext_noop("code checks"),
    # Translators: a check's outcome or severity.
    gettext_noop("passed"),
    gettext_noop("failed"),
    gettext_noop("not run"),
    gettext_noop("error"),
    gettext_noop("warning"),
    gettext_noop("info"),
    # Translators: a part of a question.
    gettext_noop("accepted answers"),
    gettext_noop("explanation"),
    gettext_noop("model answer"),
    gettext_noop("value"),
    gettext_noop("tolerance"),
    gettext_noop("calculation"),
    gettext_noop("minimum"),
    gettext_noop("minimum calculation"),
    gettext_noop("maximum"),
    gettext_noop("maximum calculation"),
    gettext_noop("unit"),
    # Translators: a field of a filter or a form.
    gettext_noop("bank"),
    gettext_noop("objective"),
    gettext_noop("regulation"),
    gettext_noop("chapter"),
    gettext_noop("provision"),
    gettext_noop("language"),
    gettext_noop("type"),
    gettext_noop("difficulty"),
    gettext_noop("run"),
    gettext_noop("findings"),
    gettext_noop("assignee"),
    gettext_noop("tag"),
    gettext_noop("reason"),
    gettext_noop("status"),
    gettext_noop("question"),
    gettext_noop("revision"),
    gettext_noop("comment"),
}
# Django's own catalogues name every other language of the EU.
gettext_noop("Maltese")


def in_words(name: str) -> str:
    """For the middle of a sentence. A name that is not listed here stays English."""
    words = name.replace("_", " ")
    return gettext(words) if words in _KNOWN else words


def as_label(name: str) -> str:
    return capfirst(in_words(name.lower()))


def language_in_words(code: str) -> str:
    return gettext(name_of(code)) if code else ""
