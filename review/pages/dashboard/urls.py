from django.urls import path

from review.pages.dashboard import charts, coverage_map, discards

urlpatterns = [
    path("coverage/", coverage_map.coverage_page, name="coverage"),
    path("discards/", discards.discards_page, name="discards"),
    path("discards/<uuid:uid>/rescue/", discards.rescue, name="rescue"),
    path("charts/", charts.charts_page, name="charts"),
]
