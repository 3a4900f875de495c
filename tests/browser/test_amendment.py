"""From a staged text to confirmed questions and filled gaps, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_main_job import follow, press
from tests.support.amending import CODE, SLUG, as_json, edited
from tests.support.work import PRICED_MODEL

PILOTS = {"Article 7": ("Pilots", "A tanker shall take a pilot on board at the outer buoy.")}


@pytest.mark.once
def test_compare_switch_confirm_with_one_key_and_tick_the_gaps(modelserver, site, page):
    site.env |= modelserver.environment("openai")
    site.env |= {"QUIZSITE_MODEL": PRICED_MODEL, "QUIZSITE_AUTO_ACCEPT_VALID": "true"}
    later = edited(CODE, "naval bases", "marinas") | PILOTS
    for name, law in (("first.json", CODE), ("later.json", later)):
        (site.folder / name).write_text(json.dumps(as_json(law)))
        site.run("ingest", name, "--slug", SLUG)
    site.run("generate", SLUG, "--only", "Article 6", "--count", 1, "--profile", "fast")
    password = site.run("adduser", "eddie", "--role", "editor").stdout.split()[-1]

    page.goto(site.serve("serve", "--no-worker").url)
    page.get_by_label("Username").fill("eddie")
    page.locator("[name=password]").fill(password)
    page.keyboard.press("Enter")
    follow(page, "Regulations")
    follow(page, "Harbour Safety Code")
    follow(page, "Compare it with this text")
    expect(page.locator("del")).to_have_text("naval bases")
    press(page, "Make it current now")
    comparison = page.url

    follow(page, "Review 1 to be confirmed")
    expect(page.locator("ins")).to_have_text("marinas")
    page.keyboard.type("nchecked")
    expect(page.get_by_label("A note for the record")).to_have_value("checked")
    page.keyboard.press("Escape")
    page.keyboard.press("c")
    expect(page.locator("[data-news]")).to_have_text("Confirmed: it stays in the bank.")

    page.goto(comparison)
    expect(page.get_by_text("Confirmed for the new text by eddie")).to_be_attached()
    follow(page, "Generate questions for the gaps")
    expect(page.locator("[name=provisions]:checked")).to_have_count(1)
    expect(page.get_by_label("Article 7", exact=True)).to_be_checked()
