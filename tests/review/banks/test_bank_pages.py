import pytest
from django.urls import reverse
from lxml import html

from review.banks import editing
from review.models import Bank
from review.releases.signing import sign
from tests.review.banks.test_editing import another_law
from tests.review.dashboard.support import accept, add, link, table, visit, words
from tests.support.goals import a_bank

HOME = "/admin/banks/pilots/"
MARKUP = '<img src=x> "quoted" %(count)d'


@pytest.fixture
def bank(first):
    objectives = {"Reports": (["Article 3"], 2), "Fees": (["Article 5"], 1)}
    return a_bank(first, objectives, ("en", "de"), syllabus="Reports\nFees")


def filled(page, **changes):
    """What a browser would send from the page's form."""
    sent = {}
    for name, value in page.find(".//form[@method='post']").form_values():
        sent.setdefault(name, []).append(value)
    return sent | changes


def main(response, status):
    assert response.status_code == status
    return html.fromstring(response.text).find(".//main")


def test_an_empty_site_leads_to_an_upload(client, eddie, rita):
    assert link(visit(client, eddie, "review:banks"), "Upload") == reverse("review:upload")
    assert client.get(reverse("review:new_bank")).url == reverse("review:banks")
    assert "Ask an editor" in words(visit(client, rita, "review:banks"))


def test_a_new_bank_lands_on_its_proposal_and_a_bad_one_keeps_what_was_typed(client, first, eddie):
    address = link(visit(client, eddie, "review:banks"), "New bank")
    sent = filled(visit(client, eddie, address), audience="harbour masters", translations=["de"])

    again = main(client.post(address, sent), 400)
    assert "has no official text loaded in German" in words(again)
    assert "German" in client.get(reverse("review:bank_texts"), sent).text
    reply = client.post(address, filled(again, name="Pilots"))

    bank = Bank.objects.get()
    assert reply.url == reverse("review:bank_proposal", args=["pilots"])
    assert (bank.audience, bank.languages, bank.owner) == ("harbour masters", ["en", "de"], eddie)
    assert bank.proposals.count() == 1


def test_saving_the_settings_keeps_what_another_editor_changed(client, bank, eddie):
    page = visit(client, eddie, f"{HOME}settings/")
    editing.update_bank(bank, syllabus="Lights", languages=["en", "fr"], owner=eddie)

    assert client.post(f"{HOME}settings/", filled(page, name="Masters")).url == HOME

    bank.refresh_from_db()
    assert (bank.name, bank.syllabus, bank.languages) == ("Masters", "Lights", ["en", "fr"])
    assert bank.owner == eddie


@pytest.mark.once
def test_dropping_a_regulation_asks_first(client, bank, eddie, modelserver):
    canals, address = another_law().regulation, f"{HOME}settings/"
    asked = client.post(address, filled(visit(client, eddie, address), regulations=["canals"]))
    reply = client.post(address, filled(main(asked, 400), drop_provisions="on"))

    assert "still have provisions of" in asked.text
    assert (reply.url, list(bank.regulations.all())) == (f"{HOME}proposal/", [canals])
    proposal = bank.proposals.last()
    assert (proposal.is_open, proposal.problem) == (False, ""), "no model is sent for"


def test_the_overview_counts_and_links_by_objective_and_language(client, first, bank, rita):
    accept(add(first), rita)
    waiting, _elsewhere = add(first, "Article 5", question="What is the fee?"), add(first)

    page = visit(client, rita, HOME)

    assert [row[1:] for row in table(page, "Accepted questions")] == [
        ["English 1 of 2 1 waiting", "German 0 of 2 2 missing"],
        ["English 0 of 1 1 waiting", "German 0 of 1 1 missing"],
    ]
    assert "Review 2 questions" in words(page)
    address = page.xpath(".//tbody/tr[2]//a[contains(., 'waiting')]/@href")[0]
    assert str(waiting) in client.get(address, follow=True).text
    assert "1 of 3" in words(visit(client, rita, "review:banks"))


def test_objectives_are_renamed_ordered_and_removed_on_the_way_to_a_new_one(client, bank, eddie):
    address, (reports, fees) = f"{HOME}objectives/", editing.plans_of(bank)
    changes = {"row": [fees.uid, reports.uid], f"{fees.uid}-title": "Dues", "then": "new"}
    reply = client.post(address, filled(visit(client, eddie, address), **changes))
    blank = visit(client, eddie, reply.url)
    [box] = blank.xpath(".//label[contains(., 'Article 6')]/input/@value")
    client.post(reply.url, filled(blank, title="Lights", provisions=[box]))
    assert [str(each) for each in bank.objectives.all()] == ["Dues", "Reports", "Lights"]

    changes = {f"{reports.uid}-remove": "on", f"{reports.uid}-title": ""}
    client.post(address, filled(visit(client, eddie, address), **changes))
    left = [(each.title, list(map(str, each.provisions.all()))) for each in bank.objectives.all()]
    assert left == [("Dues", ["Article 5"]), ("Lights", ["Article 6"])]


@pytest.mark.parametrize("is_alone", [False, True])
def test_a_clash_or_a_mistake_loses_nothing_that_was_typed(client, bank, eddie, is_alone):
    reports = bank.objectives.first()
    address = f"{HOME}objectives/" + f"{reports.uid}/" * is_alone
    title, target = (name if is_alone else f"{reports.uid}-{name}" for name in ("title", "target"))
    page = visit(client, eddie, address)
    client.post(address, filled(page, **{title: "Theirs"}))

    page = main(client.post(address, filled(page, **{title: "Mine", target: "-1"})), 400)
    page = main(client.post(address, filled(page, **{target: "7"})), 409)
    assert "renamed “Reports” to “Theirs”" in words(page)
    assert client.post(address, filled(page, seen="cut short")).status_code == 400
    client.post(address, filled(page))

    assert list(bank.objectives.values_list("title", "target")) == [("Mine", 7), ("Fees", 1)]
    assert reports.provisions.count() == 1


def test_a_question_is_moved_left_out_and_brought_in(client, first, bank, eddie):
    inside, outside = add(first, question="Inside?"), add(first, "Article 6", question="Outside?")
    address, fees = f"{HOME}questions/", bank.objectives.last().uid

    def shown(objective, **query):
        page = visit(client, eddie, address, objective=objective, **query)
        return [each.text for each in page.xpath(".//a[starts-with(@id, 'stem')]")]

    def move(question, to):
        return client.post(address, {"questions": [question.uid], "to": to}).status_code

    assert (shown(""), shown("outside")) == (["Inside?"], ["Outside?"])
    assert [move(outside, fees), move(inside, "left-out"), move(inside, "gone")] == [302, 302, 400]
    assert (shown(fees), shown("left-out"), shown("outside")) == (["Outside?"], ["Inside?"], [])
    move(inside, "by-provision")
    assert (shown(""), shown("", q="outside")) == (["Inside?", "Outside?"], ["Outside?"])


@pytest.mark.once
def test_a_bank_is_deleted_unless_it_has_a_release(client, first, bank, eddie):
    a_bank(first, {}, slug="masters")
    accept(add(first), eddie)
    sign(bank, eddie, "March", "Checked.", acknowledge=True)
    client.force_login(eddie)

    assert "part of the record" in words(main(client.post(f"{HOME}settings/delete/"), 409))
    client.post("/admin/banks/masters/settings/delete/")
    assert list(Bank.objects.all()) == [bank]


@pytest.mark.once
def test_a_reviewer_only_looks_and_what_was_typed_stays_text(client, first, rita, eddie):
    goal = {"name": MARKUP, "audience": MARKUP, "syllabus": MARKUP}
    bank = a_bank(first, {MARKUP: (["Article 3"], 1), "Again": (["Article 3"], 1)}, **goal)
    bank.objectives.first().sources.update(reason=MARKUP)
    add(first, question=MARKUP)
    seen = ["/admin/", "/admin/banks/", HOME, f"{HOME}objectives/", f"{HOME}questions/"]
    own = f"{HOME}objectives/{bank.objectives.first().uid}/"
    closed = [own, f"{HOME}objectives/new/", f"{HOME}settings/", f"{HOME}settings/delete/"]

    for user, addresses in [(eddie, seen + closed), (rita, seen)]:
        for address in addresses:
            assert visit(client, user, address).find(".//img") is None
    assert MARKUP in words(visit(client, rita, HOME))
    for address in [*closed, "/admin/banks/new/", *seen[-2:]]:
        assert client.post(address).status_code == 403
