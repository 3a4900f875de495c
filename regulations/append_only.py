"""Rows that are part of the record: written once, then neither changed nor deleted."""

from typing import Any, NoReturn, TypeVar

from django.db import models

Row = TypeVar("Row", bound=models.Model, covariant=True)


class RecordIsPermanent(Exception):
    pass


def _refuse(model: type[models.Model], deed: str) -> NoReturn:
    raise RecordIsPermanent(f"A {model._meta.verbose_name} cannot be {deed}.")


class PermanentRows(models.QuerySet[Row]):
    def update(self, **kwargs: Any) -> NoReturn:
        _refuse(self.model, "changed")

    def bulk_update(self, *args: Any, **kwargs: Any) -> NoReturn:
        _refuse(self.model, "changed")

    def delete(self) -> NoReturn:
        _refuse(self.model, "deleted")


class AppendOnly(models.Model):
    objects = PermanentRows.as_manager()

    class Meta:
        abstract = True

    def save(self, **kwargs: Any) -> None:  # type: ignore[override]
        if not self._state.adding:
            _refuse(type(self), "changed")
        # Otherwise a new object with an old row's id would overwrite that row.
        super().save(**kwargs | {"force_insert": True})

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        _refuse(type(self), "deleted")
