from decimal import Decimal

from django import template
from django.utils.translation import gettext

from generation.runs.budget import dollars
from regulations.delegations import Kind
from review.banks.other_acts import OtherAct
from review.banks.progress import RunProgress
from review.stored_names import language_in_words

register = template.Library()
register.filter("language_in_words", language_in_words)


@register.filter
def about(cost: Decimal | None) -> str:
    if cost is None:
        return gettext("unknown")
    return gettext("about %(cost)s") % {"cost": dollars(cost)} if cost else dollars(cost)


@register.simple_tag
def span(low: int, high: int) -> str:
    return gettext("%(low)d to %(high)d") % {"low": low, "high": high} if low < high else str(high)


@register.filter
def act_in_words(act: OtherAct) -> str:
    unnamed = {
        Kind.DELEGATED: gettext("Delegated acts"),
        Kind.IMPLEMENTING: gettext("Implementing acts"),
        Kind.NATIONAL: gettext("National or state law"),
        Kind.SUBORDINATE: gettext("Rules that a minister or an agency makes"),
    }
    return act.name or unnamed[act.kind]


@register.filter
def run_in_words(part: RunProgress) -> str:
    if part.run.kind == part.run.Kind.TRANSLATE:
        language = language_in_words(part.run.config["brief"]["language"])
        return gettext("Translating into %(language)s") % {"language": language}
    return str(part.objective or part.run.config["brief"]["objective"])
