"""The admin's menu."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse_lazy

from review import permissions


def _link(title: str, icon: str, url_name: str, permission: str) -> dict[str, Any]:
    def is_allowed(request: HttpRequest) -> bool:
        return request.user.has_perm(permission)

    return {"title": title, "icon": icon, "link": reverse_lazy(url_name), "permission": is_allowed}


_WORK = [
    _link("Home", "home", "admin:index", permissions.REVIEW),
    _link("Inbox", "inbox", "review:inbox", permissions.REVIEW),
    _link("Questions", "quiz", "admin:generation_questiondraft_changelist", permissions.REVIEW),
    _link("Regulations", "gavel", "admin:regulations_regulation_changelist", permissions.REVIEW),
    _link("Runs", "play_circle", "admin:generation_agentrun_changelist", permissions.READ_RUNS),
    _link("Coverage", "grid_view", "review:coverage", permissions.REVIEW),
    _link("Discards", "delete_sweep", "review:discards", permissions.REVIEW),
    _link("Charts", "bar_chart", "review:charts", permissions.REVIEW),
    _link("Quality", "monitoring", "review:quality", permissions.REVIEW),
    _link("Audit", "rule", "review:audits", permissions.START_RUNS),
]
_SET_UP = [
    _link(
        "Pipeline",
        "tune",
        "admin:generation_pipelinesettings_changelist",
        permissions.SET_UP_PIPELINE,
    ),
    _link(
        "Writer focuses",
        "edit_note",
        "admin:generation_writerfocus_changelist",
        permissions.SET_UP_PIPELINE,
    ),
    _link("API keys", "key", "admin:accounts_apikey_changelist", permissions.PULL_BANK),
    _link("People", "group", "admin:auth_user_changelist", "auth.view_user"),
]

NAVIGATION = [{"items": _WORK}, {"items": _SET_UP, "separator": True}]
