"""Watching a run in Chromium. The site is `quizsite serve`, and this process is its worker."""

import os
import re
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest
from django.db import connection
from django.urls import reverse
from playwright.sync_api import expect

from generation.models import Job, Step
from generation.runs import control, steps
from generation.runs.execution import execute
from quizsite.accounts import keys
from quizsite.accounts.models import ApiKey
from tests.modelserver import Fault
from tests.support.replies import on_article
from tests.support.site import PATIENCE_SECONDS
from tests.support.work import start, work

MARKUP = "<img src=x>"


@pytest.fixture
def server(embedded_site, modelserver, worker_db):
    """On the test's own database, and with its secret, so that a session holds for both."""
    name = connection.settings_dict["NAME"]
    postgres = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    embedded_site.env |= modelserver.environment("openai") | {
        "DATABASE_URL": f"sqlite:///{name}" if connection.vendor == "sqlite" else postgres,
        "QUIZSITE_HOME": os.environ["QUIZSITE_HOME"],
    }
    yield embedded_site.serve("serve", "--no-worker")
    embedded_site.stop()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def drawn(page):
    return page.locator("#steps tr").evaluate_all("rows => rows.map(row => +row.dataset.step)")


def expect_every_step(page, run):
    expect(page.locator("#steps tr")).to_have_count(count := run.steps.count())
    assert drawn(page) == list(range(1, count + 1))


@pytest.mark.once
def test_a_run_is_watched_and_steered_across_a_restart(
    server, embedded_site, page_of, editor, edition, modelserver
):
    modelserver.script = on_article(6, Fault.status(400))
    run = start(edition, "Article 6", "Article 7", "Article 8")
    run.jobs.filter(ordinal=0).update(input=run.jobs.first().input | {"label": MARKUP})
    first, second, _ = run.jobs.values_list("pk", flat=True)
    page, loads = page_of(editor), []
    # The session's cookie is for this name, on any port.
    page.goto(server.url.replace("127.0.0.1", "localhost") + reverse("review:run", args=[run.uid]))
    page.on("load", lambda _: loads.append(page.url))
    status = page.locator("#run-status")
    expect(page.locator("#run-connection")).to_have_text("Live")
    expect(page.get_by_text("No worker is running")).to_be_visible()

    execute(first)
    expect(page.locator("#run-jobs-done")).to_contain_text("1 failed")
    expect(page.locator("#steps tr").last).to_contain_text(re.compile(f"{MARKUP}.*HTTP 400"))
    expect(page.get_by_role("button", name="Retry what failed")).to_be_visible()

    key = {"X-API-Key": keys.issue(ApiKey(user=editor))}
    request = Request(f"{server.url}/api/v1/runs/{run.uid}/stream", headers=key)
    with urlopen(request, timeout=PATIENCE_SECONDS) as stream:
        server.terminate()
        # This raises if the server waited for its viewers, and then had to cut them off.
        assert b"event: end" not in stream.read()
    assert server.wait(PATIENCE_SECONDS) == 0
    expect(page.locator("#run-connection")).to_have_text("Reconnecting…")
    execute(second)
    embedded_site.start("serve", "--no-worker", "--port", urlsplit(server.url).port)
    expect(page.locator("#run-calls")).to_contain_text("5")
    expect_every_step(page, run)

    press(page, "Pause")
    expect(status).to_have_text("Paused")
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    press(page, "Resume")
    expect(status).to_have_text("Queued")
    work()
    expect(status).to_have_text("Completed with errors")

    page.get_by_role("link", name="Show only those with errors").click()
    expect(page.locator("#run-jobs tbody tr")).to_have_count(1)

    modelserver.script = None
    press(page, "Retry what failed")
    expect(status).to_have_text("Queued")
    work()
    expect(status).to_have_text("Completed")
    run.refresh_from_db()
    expect(page.locator("#run-tokens")).to_contain_text(f"{run.input_tokens:,} in")
    expect(page.get_by_role("heading", name="Quality")).to_be_visible()
    expect_every_step(page, run)
    assert loads == []

    page.get_by_role("link", name="Conceptual writer, question 1").last.click()
    expect(page.locator(".qs-call:visible h2")).to_have_text("Conceptual writer, question 1")
    page.locator(".qs-trace-tree [aria-current]").press("ArrowDown")
    expect(page.locator(".qs-call:visible h2")).to_have_text("Validator, question 1")


@pytest.mark.once
def test_a_run_of_thousands_of_steps_draws_only_some_and_can_be_cancelled(page_of, editor, edition):
    run = start(edition, "Article 8", model="rules")
    job = Job.objects.get()
    Step.objects.bulk_create(
        Step(run=run, number=number, job=job, kind="failed" if number == 7 else "started")
        for number in range(1, 3001)
    )
    page = page_of(editor)
    page.goto(reverse("review:run", args=[run.uid]))
    expect(page.locator("[data-step='3000']")).to_be_in_viewport()
    assert drawn(page) == list(range(2851, 3001))

    press(page, "Show earlier steps")
    control.pause(run.pk, "For a moment.")
    expect(page.get_by_role("button", name="Go to the latest (1 more)")).to_be_visible()
    assert drawn(page) == list(range(2701, 3001))
    page.get_by_label("Show").select_option("Problems")
    assert drawn(page) == [7, 3001]

    press(page, "Cancel the rest")
    press(page, "Keep the run")
    assert Job.objects.get().status == "queued"
    press(page, "Cancel the rest")
    press(page, "Cancel the run")
    expect(page.locator("#run-status")).to_have_text("Cancelled")
    expect(page.locator("#run-controls button:visible")).to_have_count(0)

    # A call that was in flight is stored after the stream's end.
    steps.record(run.pk, Step.Kind.FAILED, "It came back late.", job_id=job.pk)
    expect(page.locator("#steps tr").last).to_contain_text("It came back late.")
