from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from unfold.admin import ModelAdmin

from generation.models import PipelineSettings, WriterFocus
from review import permissions


class SetUpAdmin(ModelAdmin):
    """What editors may change."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(permissions.SET_UP_PIPELINE)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


@admin.register(WriterFocus)
class WriterFocusAdmin(SetUpAdmin):
    list_display = ["name", "instructions", "is_default"]


@admin.register(PipelineSettings)
class PipelineSettingsAdmin(SetUpAdmin):
    def changelist_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row, _created = PipelineSettings.objects.get_or_create(pk=1)
        return redirect("admin:generation_pipelinesettings_change", row.pk)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission
