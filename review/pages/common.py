"""What the admin's own pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from generation.environment import ConfigError
from regulations.chunks import UnreadableFile
from regulations.editions import apply_due_dates
from regulations.refusals import Refused, StorageUnavailable
from review.words import Words

View = TypeVar("View", bound=Callable[..., HttpResponse])

# Errors whose message is meant for the person at the page.
REFUSALS = (Refused, UnreadableFile, ConfigError)


def staff_page(permission: str) -> Callable[[View], View]:
    def protect(view: View) -> View:
        @wraps(view)
        def up_to_date(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            apply_due_dates()
            try:
                return view(request, *args, **kwargs)
            except StorageUnavailable as error:
                context = {"problem": str(error)}
                return show(
                    request,
                    "review/no_storage.html",
                    gettext("Files are out of reach"),
                    context,
                    503,
                )

        permitted = permission_required(permission, raise_exception=True)(cast(View, up_to_date))
        return admin.site.admin_view(permitted)

    return protect


def person(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def show(
    request: HttpRequest, template: str, title: Words, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": title, **context}
    return render(request, template, context, status=status)
