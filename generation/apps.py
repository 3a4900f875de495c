from typing import Any

from django.apps import AppConfig

from regulations.signals import time_passed


class GenerationConfig(AppConfig):
    name = "generation"

    def ready(self) -> None:
        from django.db.models.signals import m2m_changed

        from generation import enmity
        from generation.models import QuestionDraft

        m2m_changed.connect(enmity.on_enemies_changed, QuestionDraft.enemies.through)
        time_passed.connect(_tend_uploads)


def _tend_uploads(**_: Any) -> None:
    # Imported here, since only a worker needs it and every command would wait for it.
    from generation.intake import worker

    worker.tend_uploads()
