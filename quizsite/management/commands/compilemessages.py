from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.commands import compilemessages

from regulations.refusals import Refused


class Command(compilemessages.Command):
    help = "Compile Quizsite's catalogues, so that their languages are offered"

    def handle(self, **options: Any) -> None:
        if not any(any(Path(folder).glob("*/*/*.po")) for folder in settings.LOCALE_PATHS):
            raise Refused("There is no catalogue yet. Start one: `quizsite makemessages -l de`.")
        # Django would also compile whatever lies below this folder, such as a virtual environment.
        super().handle(**options | {"ignore_patterns": ["*"]})
