"""The variants of two enemies are enemies, whichever came first."""

from typing import Any

from generation.models import QuestionDraft


def on_enemies_changed(instance: QuestionDraft, action: str, pk_set: set[int], **_: Any) -> None:
    if action == "post_add" and pk_set and not instance.original_id:
        for variant in instance.variants.all():
            theirs = QuestionDraft.objects.filter(original__in=pk_set, language=variant.language)
            variant.enemies.add(*theirs)
