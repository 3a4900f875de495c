"""How a column's values are written in a backup: in one form, whichever engine held them."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

from django.db import models
from django.db.models.functions import Cast

Convert = Callable[[Any], Any]
_MICROSECOND = timedelta(microseconds=1)


class Form(NamedTuple):
    """None where JSON holds the value as it is."""

    write: Convert | None = None
    read: Convert | None = None


# By base class, so the first that fits.
_FORMS: dict[Any, Form] = {
    models.BooleanField: Form(),
    models.IntegerField: Form(),
    models.FloatField: Form(),
    models.CharField: Form(),
    models.TextField: Form(),
    models.FileField: Form(),
    models.GenericIPAddressField: Form(),
    # As text, which keeps JSON's null apart from SQL's, and the keys in their order.
    models.JSONField: Form(),
    models.DateTimeField: Form(datetime.isoformat, datetime.fromisoformat),
    models.DateField: Form(date.isoformat, date.fromisoformat),
    models.TimeField: Form(time.isoformat, time.fromisoformat),
    models.DurationField: Form(lambda span: span // _MICROSECOND, _MICROSECOND.__mul__),
    models.DecimalField: Form("{:f}".format, Decimal),
    models.UUIDField: Form(str, UUID),
    models.BinaryField: Form(lambda data: b64encode(data).decode(), b64decode),
}


def form_of(field: Any) -> Form:
    if field.is_relation:
        return form_of(field.target_field)
    for kind, form in _FORMS.items():
        if isinstance(field, kind):
            return form
    raise TypeError(f"A backup has no form for {field}, a {type(field).__name__}.")


def selected(field: Any) -> Any:
    """For `values_list`."""
    is_json = isinstance(field, models.JSONField)
    return Cast(field.attname, models.TextField()) if is_json else field.attname


def convert(rows: Sequence[list[Any]], by_column: Iterable[Convert | None]) -> None:
    """In place. A null stays as it is."""
    for place, function in enumerate(by_column):
        if function:
            for row in rows:
                if row[place] is not None:
                    row[place] = function(row[place])
