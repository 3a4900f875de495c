from django import template
from django.template.defaultfilters import floatformat
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

register = template.Library()


@register.filter
def duration(seconds: float) -> str:
    """As `duration` in run_words.js words it."""
    if seconds < 60:
        figure = floatformat(f"{seconds:.1f}", 1) if seconds < 10 else int(seconds)
        return gettext("%(seconds)s s") % {"seconds": figure}
    minutes, hours = int(seconds // 60), int(seconds // 3600)
    if hours:
        return gettext("%(hours)s h %(minutes)s min") % {"hours": hours, "minutes": minutes % 60}
    return gettext("%(minutes)s min %(seconds)s s") % {
        "minutes": minutes,
        "seconds": int(seconds % 60),
    }


@register.filter
def with_code(message: str) -> SafeString:
    """A message that was written for the terminal, with its `commands` set as code."""
    pieces = enumerate(message.split("`"))
    marked = (format_html("<code>{}</code>", text) if n % 2 else text for n, text in pieces)
    return format_html_join("", "{}", ((piece,) for piece in marked))
