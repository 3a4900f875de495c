from django.urls import path

from review.pages.watching import pages

_WATCH = "regulations/regulation/<slug:slug>/watch/<slug:language>"

urlpatterns = [
    path(f"{_WATCH}/", pages.watch_page, name="watch"),
    path(f"{_WATCH}/status/", pages.status_part, name="watch_status"),
    path(f"{_WATCH}/check/", pages.check_now, name="watch_check"),
    path(f"{_WATCH}/stop/", pages.stop, name="watch_stop"),
    path(f"{_WATCH}/address/", pages.give_address, name="watch_address"),
]
