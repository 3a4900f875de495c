"""Markup that names the kind of text that it is in."""

ELEMENT = "qz-"


def marked(kind):
    """It would end an attribute and open an element. It has no space, so no page splits it."""
    return f"'\"><{ELEMENT}{kind}>"
