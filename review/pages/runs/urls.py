from django.urls import path

from review.pages.runs import controls, health, pages, trace

# Under the admin's own list, so that the menu shows where a page belongs.
_RUN = "generation/agentrun/<uuid:uid>"

urlpatterns = [
    path(f"{_RUN}/", pages.run_page, name="run"),
    path(f"{_RUN}/stream/", pages.run_stream, name="run_stream"),
    path(f"{_RUN}/results/", pages.results_part, name="run_results"),
    path(f"{_RUN}/control/", controls.control_run, name="control_run"),
    path(f"{_RUN}/jobs/", pages.jobs_part, name="run_jobs"),
    path(f"{_RUN}/jobs/<int:ordinal>/", trace.job_page, name="job"),
    path("health/", health.health_page, name="health"),
    path("health/broker/", health.broker_part, name="health_broker"),
    path("health/test/", health.provider_test_part, name="health_test"),
]
