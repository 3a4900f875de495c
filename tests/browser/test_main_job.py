"""From an uploaded file to a question pulled with an API key, in Chromium."""

import re
import threading

import pytest
from playwright.sync_api import expect

from regulations.limits import MAX_FILE_BYTES
from tests.modelserver import answers
from tests.support.site import PATIENCE_SECONDS, fetch
from tests.support.uploading import scan
from tests.support.work import PRICED_MODEL


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def sign_in(page, url, password):
    page.goto(url)
    page.get_by_label("Username").fill("eddie")
    page.locator("[name=password]").fill(password)
    page.keyboard.press("Enter")


@pytest.mark.once
def test_a_scan_waits_for_a_worker_fails_and_is_read_with_ocr(modelserver, site, page):
    site.env |= modelserver.environment("mistral")
    password = site.run("adduser", "eddie", "--role", "editor").stdout.split()[-1]
    sign_in(page, site.serve("serve", "--no-worker").url, password)
    with (site.folder / "huge.pdf").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    (site.folder / "scan.pdf").write_bytes(scan(3))

    follow(page, "Upload a regulation")
    page.locator("[type=file]").set_input_files(site.folder / "huge.pdf")
    expect(page.get_by_text("This file is larger than 100 MB.")).to_be_visible()
    page.locator("[type=file]").set_input_files(site.folder / "scan.pdf")
    press(page, "Upload")
    expect(page.get_by_text("No worker is running")).to_be_visible()

    site.start("worker")
    expect(page.get_by_role("alert")).to_contain_text("it is a scan")
    assert modelserver.calls == []
    press(page, "Try with OCR")
    expect(page.get_by_text("Read 3 articles.")).to_be_visible()
    expect(page.get_by_text("read from a scan by OCR")).to_be_visible()
    expect(page.get_by_text("Summary written by a model")).to_be_visible()

    follow(page, "Exclude provisions")
    page.get_by_label("Article 2", exact=True).check()
    press(page, "Save")
    expect(page.get_by_label("Article 2", exact=True)).to_be_disabled()
    expect(page.locator("#estimate")).to_contain_text(re.compile(r"Provisions\s*2\b"))

    page.get_by_label("Search the text").fill('"within 4 days"')
    press(page, "Search")
    expect(page.locator("mark")).to_have_text("within 4 days")


@pytest.mark.once
def test_upload_generate_improve_accept_and_pull(modelserver, site, ai_act, page):
    site.env |= modelserver.environment("openai") | {"QUIZSITE_MODEL": PRICED_MODEL}
    password = site.run("adduser", "eddie", "--role", "editor").stdout.split()[-1]
    site.run("adduser", "lms", "--role", "consumer")
    key = site.run("apikey", "create", "lms").stdout.strip()
    url = site.serve("serve").url

    def pull(path=""):
        return fetch(f"{url}/api/v1/questions{path}", key)

    sign_in(page, url, password)
    follow(page, "Upload a regulation")
    page.locator("[type=file]").set_input_files(ai_act)
    press(page, "Upload")
    expect(page.get_by_text("Read 180 recitals, 113 articles, 13 annexes.")).to_be_visible()
    page.get_by_text("Article 4 - AI literacy").click()
    expect(
        page.get_by_text("Providers and deployers of AI systems shall take measures")
    ).to_be_visible()

    press(page, "Tick none")
    for label in ("Article 26", "Article 73"):
        page.get_by_label(label, exact=True).check()
    expect(page.locator("#estimate")).to_contain_text(
        re.compile(r"about 27\s+Cost\s*about \$0\.\d+")
    )
    press(page, "Start the run")
    expect(page.locator("#run-status")).to_have_text("Completed")
    assert pull() == (200, {"items": [], "next": None})

    follow(page, "Review its questions")
    expect(page.locator("mark").first).to_be_in_viewport()
    improved_url, first_stem = page.url, page.locator(".qs-stem").inner_text()
    # Held, or the improved question could be the next one handed out.
    may_answer = threading.Event()
    modelserver.script = lambda call: may_answer.wait(PATIENCE_SECONDS) and None
    press(page, "Improve")
    page.get_by_label("What should be improved?").fill("Put it in a hospital.")
    press(page, "Send it back")

    expect(page.locator("[data-news]")).to_contain_text("Sent back to its writer")
    rejected_id = page.url.split("/")[-2]
    press(page, "Reject")
    page.get_by_label("Not worth asking").check()
    press(page, "Reject it")
    expect(page.locator("[data-news]")).to_have_text("Rejected.")
    pending_id = page.url.split("/")[-2]

    may_answer.set()
    page.goto(improved_url)
    expect(page.get_by_text("Revision 2, improved")).to_be_visible()
    stem = page.locator(".qs-stem").inner_text()
    press(page, "Accept")
    expect(page.locator("[data-news]")).to_contain_text("it is now in the bank")

    [question] = pull()[1]["items"]
    assert (question["question"], question["revision"], question["accepted_by"]) == (
        stem,
        2,
        "eddie",
    )
    assert stem != first_stem
    assert [pull(f"/{each}")[0] for each in (question["id"], rejected_id, pending_id)] == [
        200,
        404,
        404,
    ]
    [asked] = [call for call in modelserver.calls if answers.section(call, "previous_question")]
    assert first_stem in asked.prompt
    assert "Put it in a hospital." in asked.prompt
