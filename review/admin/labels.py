"""Translates the labels that Django makes up from the names of models and fields.

Here and not in the models, where each would take a migration.
"""

from django.db.models import Field, Model

from review.words import Words


def label_model(model: type[Model], one: Words, several: Words) -> None:
    model._meta.verbose_name, model._meta.verbose_name_plural = one, several


def label_fields(model: type[Model], **labels: Words) -> None:
    for name, label in labels.items():
        field = model._meta.get_field(name)
        assert isinstance(field, Field)
        field.verbose_name = label
