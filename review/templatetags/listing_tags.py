from django import template
from django.utils.translation import gettext

from generation.questions.blanks import NAMED_GAP
from review.filtering import TYPE_NAMES

register = template.Library()

# More than a row has room for, which the stylesheet then cuts to fit.
_STEM_LENGTH = 400


@register.filter
def in_a_line(stem: str) -> str:
    return NAMED_GAP.sub("_____", stem)[:_STEM_LENGTH] or gettext("(no question text)")


@register.filter
def type_name(kind: str) -> str:
    return str(TYPE_NAMES.get(kind, kind))
