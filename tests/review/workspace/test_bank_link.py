import pytest
from django.urls import reverse
from lxml import html

from tests.support.amending import ask
from tests.support.goals import a_bank

pytestmark = pytest.mark.once


def test_in_a_banks_inbox_an_editor_is_led_to_where_the_question_is_moved(
    client, first, rita, eddie
):
    question = ask(first, "Article 3", "to the authority within 72 hours")
    ask(first, "Article 3", "five years")
    bank = a_bank(first, {"Reporting": (["Article 3"], 2)})

    def links(user, **query):
        client.force_login(user)
        page = client.get(reverse("review:question", args=[question.uid]), query)
        return html.fromstring(page.text).xpath("//a[starts-with(., 'Move it')]/@href")

    assert links(rita, bank=bank.slug) == links(eddie) == []
    [address] = links(eddie, bank=bank.slug)
    assert [row["question"] for row in client.get(address).context["rows"]] == [question]


def test_a_banks_empty_inbox_leads_back_to_it(client, first, rita):
    bank = a_bank(first, {"Reporting": (["Article 3"], 2)})
    client.force_login(rita)

    page = html.fromstring(client.get(reverse("review:inbox"), {"bank": bank.slug}).text)

    main = page.xpath("//*[contains(@class, 'qs-empty')]//a[contains(@class, 'qs-primary')]/@href")
    assert main == [reverse("review:bank", args=[bank.slug])]
