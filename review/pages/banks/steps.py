"""A bank's next step, in words and with its link."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from review import permissions
from review.banks.next_step import Deed, Step
from review.models import Bank
from review.pages.banks.common import address


class Advice(NamedTuple):
    heading: str
    why: str
    button: str
    url: str
    permission: str
    # Other ways on: each one's words and address.
    others: tuple[tuple[str, str], ...] = ()


# Where each is done, and who may do it. The others lead out of the bank's pages.
_PAGES = {
    Deed.PROPOSE: ("review:bank_proposal", permissions.MANAGE_BANKS),
    Deed.ADJUST: ("review:bank_objectives", permissions.MANAGE_BANKS),
    Deed.PILOT: ("review:bank_fill", permissions.START_RUNS),
    Deed.WAIT: ("review:bank_fill", permissions.REVIEW),
    Deed.RESUME: ("review:bank_fill", permissions.START_RUNS),
    Deed.FILL: ("review:bank_fill", permissions.START_RUNS),
    Deed.TRANSLATE: ("review:bank_translations", permissions.START_RUNS),
    Deed.WAIT_FOR_TRANSLATIONS: ("review:bank_translations", permissions.REVIEW),
    Deed.RESUME_TRANSLATING: ("review:bank_translations", permissions.START_RUNS),
    Deed.SETTLE: ("review:new_release", permissions.MANAGE_BANKS),
    Deed.RELEASE: ("review:new_release", permissions.MANAGE_BANKS),
    Deed.DELIVER: ("review:bank_releases", permissions.REVIEW),
}


def advice(bank: Bank, step: Step) -> Advice:
    if step.deed == Deed.REVIEW:
        return Advice(*_words(step), address("review:inbox", bank), permissions.REVIEW)
    route, permission = _PAGES[step.deed]
    others = tuple((words, reverse(page, args=[bank.slug])) for words, page in _other_ways(step))
    return Advice(*_words(step), reverse(route, args=[bank.slug]), permission, others)


def _other_ways(step: Step) -> list[tuple[str, str]]:
    missing = (_("See what is missing"), "review:bank_fill")
    if step.deed == Deed.SETTLE:
        return [missing, (_("Edit the objectives"), "review:bank_objectives")]
    if step.deed == Deed.ADJUST:
        return [(_("See why"), "review:bank_fill")]
    return [missing] if step.deed == Deed.DELIVER and step.questions else []


def _words(step: Step) -> tuple[str, str, str]:
    count = step.questions
    heading, why, button = {
        Deed.PROPOSE: (
            _("Choose the objectives"),
            _("A proposal picks provisions for the audience, with reasons. You then adjust it."),
            _("See the proposal"),
        ),
        Deed.ADJUST: (
            _("Adjust the objectives"),
            _("An objective needs a target, and a provision in force with something to ask about."),
            _("Edit the objectives"),
        ),
        Deed.PILOT: (
            _("Try a pilot"),
            _("What reviewers say about the first ten questions shapes the rest."),
            _("See the estimate"),
        ),
        Deed.WAIT: (
            _("Questions are being written"),
            _("They come to the inbox as they pass their checks."),
            _("See the progress"),
        ),
        Deed.RESUME: (
            _("A run is paused"),
            _("Resume or cancel it. Until then, its questions count as under way."),
            _("See why"),
        ),
        Deed.REVIEW: (
            ngettext("Review %(count)d question", "Review %(count)d questions", count),
            _("Only accepted questions count towards a target."),
            _("Open the inbox"),
        ),
        Deed.FILL: (
            ngettext("Fill %(count)d gap", "Fill %(count)d gaps", count),
            _("Only what is still missing is written. You see the cost first."),
            _("Fill the gaps"),
        ),
        Deed.TRANSLATE: (
            ngettext("Get %(count)d translation", "Get %(count)d translations", count),
            _("Nothing is left to write. The accepted questions can now be translated."),
            _("Translate"),
        ),
        Deed.WAIT_FOR_TRANSLATIONS: (
            _("Questions are being translated"),
            _("They come to the inbox as they pass their checks."),
            _("See the progress"),
        ),
        Deed.RESUME_TRANSLATING: (
            _("A run is paused"),
            _("Resume or cancel it. Until then, its questions count as under way."),
            _("See why"),
        ),
        Deed.SETTLE: (
            _("Adjust the objectives, or release the bank as it is"),
            ngettext(
                "It is %(count)d question short, and no more can be written or translated with "
                "these provisions and models. A release records the shortfall.",
                "It is %(count)d questions short, and no more can be written or translated with "
                "these provisions and models. A release records the shortfall.",
                count,
            ),
            _("Prepare a release"),
        ),
        Deed.RELEASE: (
            _("Sign a release"),
            _("Every target is met. A release freezes these questions under a name."),
            _("Prepare a release"),
        ),
        Deed.DELIVER: (
            _("The bank is released"),
            _("The last release holds just these questions. Export it, or download its dossier."),
            _("Open the releases"),
        ),
    }[step.deed]
    return heading % {"count": count}, why % {"count": count}, button
