"""Times the inbox and every list and dashboard page, on a small bank and a large one.

python -m tests.benchmarks.workspace [SIZE]

With TEST_DATABASE_URL set, it runs on PostgreSQL.
"""

import statistics
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from tests.modelserver import ModelServer
from tests.support import needs
from tests.support.site import Site, production_services

SMALL, LARGE = 1_000, 50_000
DECISIONS, LOADS = 100, 10
# Far less than a person takes over a question.
READING_MS = 500
QUEUES = ["inbox/", "inbox/?order=-difficulty"]
DECISION_BUDGET_MS, PAGE_BUDGET_MS = 100, 300
# Of ten decisions, eight accept, one rejects and one skips.
KEYS = [["a"]] * 8 + [["r", "5", "Enter"], ["s"]]
LIST = "generation/questiondraft/"
PAGES = [
    "",
    "inbox/",
    "inbox/?q=system+risk",
    "inbox/?type=essay&order=-difficulty",
    LIST,
    f"{LIST}?status=pending&findings=flagged",
    f"{LIST}?q=system+risk",
    f"{LIST}?order=findings",
    f"{LIST}?order=assignee",
    f"{LIST}?order=-difficulty",
    f"{LIST}?order=type",
    f"{LIST}?order=run",
    "coverage/",
    "discards/",
    "discards/?show=skipped",
    "charts/",
    "quality/",
    "regulations/regulation/",
    "generation/agentrun/",
    "review/review/",
    "record/",
    "team/",
    "health/",
]
# From the key going down until the next question has been drawn, and until the server's reply.
STOPWATCH = """() => {
  const workspace = document.querySelector("#workspace");
  let pressedAt;
  Object.assign(window, { drawn: [], stored: [] });
  addEventListener("keydown", (event) => (pressedAt = event.timeStamp), true);
  const note = (times) => times.push(performance.now() - pressedAt);
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(note, 0, drawn)))
    .observe(workspace, { childList: true });
  new MutationObserver(() => workspace.ariaBusy || note(stored))
    .observe(workspace, { attributeFilter: ["aria-busy"] });
}"""


def fill(site, size):
    code = f"from tests.benchmarks.large_bank import build; build({size})"
    with ModelServer() as models:
        site.env |= models.environment("openai")
        site.env |= {"QUIZSITE_EMBEDDINGS": "false", "PYTHONPATH": str(Path.cwd())}
        site.run("migrate")
        building = site.start("shell", "-c", code)
        assert building.wait() == 0, building.output()


def time_decisions(page, path):
    page.goto(path)
    page.evaluate(STOPWATCH)
    for done, keys in enumerate(islice(cycle(KEYS), DECISIONS), 1):
        page.wait_for_timeout(READING_MS)
        shown = page.url
        for key in keys:
            page.keyboard.press(key)
        while page.evaluate("stored.length") < done:
            page.wait_for_timeout(200)
        assert page.url != shown, page.inner_text(".qs-dock")
    page.wait_for_timeout(READING_MS)
    return {
        f"{path} key to {what}, p95": statistics.quantiles(page.evaluate(times), n=20)[-1]
        for what, times in (("next question", "drawn"), ("decision stored", "stored"))
    }


def time_page(client, path):
    """The first load, and the median of those after it."""
    times = []
    for _ in range(1 + LOADS):
        started = time.perf_counter()
        reply = client.get(path).raise_for_status()
        times.append(1000 * (time.perf_counter() - started))
        assert "/login/" not in reply.url.path
    return times[0], statistics.median(times[1:])


def measure(site, browser):
    password = site.run("adduser", "timer", "--role", "editor").stdout.split()[-1]
    admin = f"{site.serve('serve', '--no-worker').url}/admin/"
    page = browser.new_page(base_url=admin, viewport={"width": 1440, "height": 900})
    page.goto("")
    page.fill("[name=username]", "timer")
    page.fill("[name=password]", password)
    page.keyboard.press("Enter")
    page.wait_for_url(admin)
    decisions = {name: ms for path in QUEUES for name, ms in time_decisions(page, path).items()}
    cookies = {each["name"]: each["value"] for each in page.context.cookies()}
    page.close()
    with httpx.Client(base_url=admin, cookies=cookies, follow_redirects=True) as client:
        return decisions, {path: time_page(client, path) for path in PAGES}


def on_bank_of(size, browser):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        try:
            with production_services(site):
                fill(site, size)
                return measure(site, browser)
        finally:
            site.stop()


def report(name, small, large, budget, note=""):
    print(f"{name:<64}{large:5.0f} ms{large / budget:8.2f}{large / small:8.1f}  {note}")


def main(size):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs.chromium())
        (small_decisions, small_pages), (decisions, pages) = (
            on_bank_of(each, browser) for each in (SMALL, size)
        )
    print(f"With {size:,} questions: time, share of the budget, and ratio to {SMALL:,} questions")
    for name, p95 in decisions.items():
        report(f"/admin/{name}", small_decisions[name], p95, DECISION_BUDGET_MS)
    for path, (first, median) in pages.items():
        note = f"first load {first:.0f} ms"
        report(f"/admin/{path}", small_pages[path][1], median, PAGE_BUDGET_MS, note)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else LARGE)
