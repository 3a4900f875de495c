import re
from typing import Any

from django.core.management.commands import diffsettings

from generation.redaction import HIDDEN, redact

# By name, since `redact` knows neither a short password nor a secret that has not been read yet.
_NAMED = re.compile(r"""(?i)(SECRET_KEY = |password': )('(?:\\.|[^'])+'|"(?:\\.|[^"])+")""")


class Command(diffsettings.Command):
    """Django's, without secrets: people paste its output into bug reports."""

    def handle(self, **options: Any) -> str:
        return redact(_NAMED.sub(rf"\1{HIDDEN!r}", super().handle(**options)))
