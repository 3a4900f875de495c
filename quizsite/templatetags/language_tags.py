"""Tags and not a context processor, since the page for a server error has no context."""

from django import template
from django.conf import settings
from django.utils import translation

from quizsite.languages import scripts

register = template.Library()


@register.simple_tag
def page_language() -> dict[str, str]:
    code = translation.get_language() or settings.LANGUAGE_CODE
    return {
        "tag": translation.to_locale(code).replace("_", "-"),
        "direction": "rtl" if translation.get_language_bidi() else "ltr",
        "catalogue": scripts.address_of(code),
    }


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Each under its own name. Django's tag would translate the names."""
    return list(settings.LANGUAGES)
