from django.urls import path

from review.pages.runs import pages

# Under the admin's own list, so that the menu shows where a page belongs.
_RUN = "generation/agentrun/<uuid:uid>"

urlpatterns = [
    path(f"{_RUN}/", pages.run_page, name="run"),
    path(f"{_RUN}/control/", pages.control_run, name="control_run"),
    path(f"{_RUN}/jobs/<int:ordinal>/", pages.job_page, name="job"),
]
