import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.once


@pytest.mark.once
def test_the_theme_is_remembered_and_the_menu_fits_a_small_laptop(page_of, editor):
    # What a browser leaves of a screen that is 768 pixels high.
    page = page_of(editor, viewport={"width": 1366, "height": 620})
    page.goto("/admin/password_change/")
    page.get_by_role("button", name="Account").click()
    page.get_by_role("button", name="Dark").click()
    page.reload()

    expect(page.locator("html")).to_have_class(re.compile("dark"))
    assert page.locator("#sidebar").evaluate("menu => menu.scrollHeight <= menu.clientHeight")
