"""What the commands that run until they are stopped share."""

import logging

from django.conf import settings

from quizsite.terminal.command import QuizsiteCommand

logger = logging.getLogger("quizsite")


class ServiceCommand(QuizsiteCommand):
    def note(self, text: str) -> None:
        """A program reads a JSON log, and would stumble over a line of text in it."""
        if settings.LOG_FORMAT == "json":
            logger.info(text)
        else:
            super().note(text)
