from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def duration(seconds: float) -> str:
    """As `duration` in run_words.js words it."""
    if seconds < 60:
        return f"{seconds:.1f} s" if seconds < 10 else f"{int(seconds)} s"
    minutes, hours = int(seconds // 60), int(seconds // 3600)
    if hours:
        return f"{hours} h {minutes % 60} min"
    return f"{minutes} min {int(seconds % 60)} s"


@register.filter
def with_code(message: str) -> SafeString:
    """A message that was written for the terminal, with its `commands` set as code."""
    pieces = enumerate(message.split("`"))
    marked = (format_html("<code>{}</code>", text) if n % 2 else text for n, text in pieces)
    return format_html_join("", "{}", ((piece,) for piece in marked))
