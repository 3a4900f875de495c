"""The admin's name and colours."""

from django.templatetags.static import static

from quizsite.menu import NAVIGATION

_BLUES = {
    "50": "#eff5ff", "100": "#dbe8fe", "200": "#bfd6fe", "300": "#93b9fd", "400": "#6093f7",
    "500": "#3b70ec", "600": "#2554d6", "700": "#1d43b3", "800": "#1e3a90", "900": "#1e3572",
    "950": "#172246",
}  # fmt: skip


UNFOLD = {
    "SITE_TITLE": "Quizsite",
    "SITE_HEADER": "Quizsite",
    "SITE_SYMBOL": "fact_check",
    "SITE_URL": None,
    "SITE_FAVICONS": [{"rel": "icon", "href": lambda request: static("quizsite/icon.svg")}],
    "COLORS": {"primary": _BLUES},
    "STYLES": [lambda request: static("quizsite/site.css")],
    "DASHBOARD_CALLBACK": "review.pages.dashboard.home.briefing",
    "SIDEBAR": {"navigation": NAVIGATION},
}
