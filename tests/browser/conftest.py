"""Chromium, against the site served from the test's own process."""

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from tests.support import needs

PATIENCE_MS = 90_000
LAPTOP = {"width": 1440, "height": 900}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser():
    # Playwright keeps an event loop on this thread, which Django takes for asynchronous code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        running = playwright.chromium.launch(executable_path=needs.chromium())
        yield running
        running.close()


@pytest.fixture
def new_page(browser):
    """Each has cookies of its own. A script's error, or a breach of the policy, fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        contexts.append(context := browser.new_context(**{"viewport": LAPTOP, **options}))
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda m: "Content Security Policy" in m.text and errors.append(m.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def page_of(live_server, worker_db, new_page):
    """A page on which that user is signed in. `goto` takes a path."""

    def signed_in(user, **options):
        client = Client()
        client.force_login(user)
        page, name = new_page(base_url=live_server.url, **options), settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": live_server.url}
        page.context.add_cookies([cookie])
        return page

    return signed_in
