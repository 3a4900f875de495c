import pytest
from playwright.sync_api import expect

from tests.support.goals import a_bank

pytestmark = pytest.mark.once


def test_objectives_are_reordered_and_provisions_found_and_ticked(page_of, edition, editor):
    bank = a_bank(edition, {"Speed": (["Article 7"], 2), "Incidents": (["Article 3"], 1)})
    page = page_of(editor)
    page.goto("/admin/banks/pilots/objectives/")

    page.get_by_role("button", name="Move up: Incidents").press("Enter")
    expect(page.get_by_role("button", name="Move up: Incidents")).to_be_focused()
    page.get_by_label("Target").first.fill("5")
    expect(page.locator("[data-total]")).to_have_text("7")
    page.get_by_role("button", name="Choose provisions").first.click()
    page.get_by_label("Find by").fill("8 report")
    page.locator("[data-tick-group]:visible").check()
    expect(page.locator("[data-ticked] span")).to_have_text(["Article 3", "Article 8"])
    page.get_by_label("Title", exact=True).press("Enter")

    expect(page.get_by_text("“Incidents” is saved.")).to_be_visible()
    first = bank.objectives.first()
    assert (first.title, first.target) == ("Incidents", 5)
    assert sorted(map(str, first.provisions.all())) == ["Article 3", "Article 8"]
