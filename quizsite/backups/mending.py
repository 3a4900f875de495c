"""Text that SQLite accepts and PostgreSQL does not."""

import json
import re
from collections.abc import Sequence
from typing import Any

from django.db import models

from regulations.refusals import Refused

# One character for one, so that evidence keeps its offsets.
_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_MAYBE_UNSTORABLE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")


class Mender:
    """Refuses such text, or if it is allowed to, changes it and says where."""

    def __init__(self, *, is_allowed: bool) -> None:
        self.is_allowed = is_allowed
        self.mended: list[str] = []

    def fit(self, fields: Sequence[Any], rows: Sequence[list[Any]]) -> None:
        key = next(place for place, field in enumerate(fields) if field.primary_key)
        for place, field in enumerate(fields):
            if isinstance(field, models.JSONField):
                for row in rows:
                    if row[place] and _MAYBE_UNSTORABLE.search(row[place]):
                        row[place] = self._json(row[place], field, row[key])
            elif isinstance(field, models.CharField | models.TextField | models.FileField):
                limit = None if isinstance(field, models.TextField) else field.max_length
                for row in rows:
                    if (text := row[place]) and ("\0" in text or (limit and len(text) > limit)):
                        row[place] = self._text(text, limit, field, row[key])

    def _text(self, text: str, limit: int | None, field: Any, key: object) -> str:
        if "\0" in text:
            self._found(field, key, "holds a NUL character")
        if limit and len(text) > limit:
            self._found(field, key, f"is longer than {limit} characters")
        return text.replace("\0", _REPLACEMENT)[:limit]

    def _json(self, text: str, field: Any, key: object) -> str:
        value = json.loads(text)
        mended = _storable(value)
        if mended == value:
            return text
        self._found(field, key, "holds a NUL or half of a character")
        return json.dumps(mended)

    def _found(self, field: Any, key: object, problem: str) -> None:
        finding = f"{field.model._meta.db_table}.{field.column} of row {key} {problem}"
        if not self.is_allowed:
            raise Refused(
                f"PostgreSQL cannot store this backup as it is: {finding}. Nothing was changed. "
                "Add --mend to replace such characters and cut such texts."
            )
        self.mended.append(finding)


def _storable(value: Any) -> Any:
    if isinstance(value, dict):
        return {_storable(key): _storable(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_storable(each) for each in value]
    return _UNSTORABLE.sub(_REPLACEMENT, value) if isinstance(value, str) else value
