"""Rows that are part of the record: written once, then neither changed nor deleted."""

from collections.abc import Iterable
from typing import Any, NoReturn, TypeVar

from django.db import models

Row = TypeVar("Row", bound=models.Model, covariant=True)


class RecordIsPermanent(Exception):
    pass


def _refuse(model: type[models.Model], deed: str) -> NoReturn:
    raise RecordIsPermanent(
        f"This {model._meta.verbose_name} is on record, so it cannot be {deed}."
    )


class PermanentRows(models.QuerySet[Row]):
    def update(self, **kwargs: Any) -> NoReturn:
        _refuse(self.model, "changed")

    def bulk_update(self, *args: Any, **kwargs: Any) -> NoReturn:
        _refuse(self.model, "changed")

    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Row]:
        if kwargs.get("update_conflicts"):
            _refuse(self.model, "changed")
        return super().bulk_create(objs, *args, **kwargs)

    def delete(self) -> NoReturn:
        _refuse(self.model, "deleted")


class AppendOnly(models.Model):
    objects = PermanentRows.as_manager()

    class Meta:
        abstract = True
        # Django moves rows between parents through this manager, as in `user.reviews.add(row)`.
        base_manager_name = "objects"

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            _refuse(type(self), "changed")
        # Otherwise a new object with an old row's id would overwrite that row.
        kwargs["force_insert"] = True
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        _refuse(type(self), "deleted")
