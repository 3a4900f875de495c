import pytest
from django.urls import reverse
from lxml import html

from quizsite.accounts import roles
from review.banks import editing
from review.models.releases import Release
from review.releases import signing
from tests.review.record.reading import signed_in, words_of
from tests.review.releases.support import amend, rewrite, unzipped, withdraw
from tests.support.goals import plan

pytestmark = pytest.mark.once

LIST, NEW, COMPARE = (f"/admin/banks/pilots/releases/{end}" for end in ("", "new/", "compare/"))


def filled(response, **typed):
    form = html.fromstring(response.text).get_element_by_id("sign")
    return dict(form.form_values()) | typed


def page_of(release):
    return reverse("review:release", args=[release.bank.slug, release.uid])


def test_signing_shows_each_refusal_and_keeps_what_was_typed(bank, deadline, light, eddie):
    client = signed_in(eddie)
    assert "No release yet" in client.get(LIST).text
    looked = client.get(NEW)
    assert "“In port” is under its target of 2" in words_of(looked.text)

    unacknowledged = client.post(NEW, filled(looked, name="March", statement="Fit for use."))
    assert unacknowledged.status_code == 400
    withdraw(light, eddie)
    stale = client.post(NEW, filled(unacknowledged, acknowledge="on"))
    assert stale.status_code == 409 and "was 2, and is now 1" in stale.text
    assert "acknowledge" not in filled(stale)
    signed, again = (client.post(NEW, filled(stale, acknowledge="on")) for _ in range(2))

    assert signed.url == again.url == page_of(Release.objects.get())
    shown = words_of(client.get(signed.url, {"verify": 1}).text)
    assert "Fit for use." in shown and "matches the checksum" in shown


def test_an_empty_bank_offers_nothing_to_sign(bank, eddie):
    client = signed_in(eddie)

    assert "nothing to release yet" in client.get(NEW).text
    assert client.post(NEW, {"name": "March", "statement": "Fit."}).status_code == 400
    assert client.get(COMPARE).url == LIST


def test_the_list_and_the_page_say_what_is_outdated_and_what_was_in_force(march, first, rita):
    amend()
    client = signed_in(rita)

    listed = words_of(client.get(LIST, {"on": f"{march.signed_at:%Y-%m-%d}"}).text)
    assert "the latest release was “March”" in listed and first.sha256 in listed
    assert "1 question of this release is outdated" in listed
    assert "No release had been signed" in client.get(LIST, {"on": "2001-03-31"}).text
    assert client.get(LIST, {"on": "March"}).status_code == 400
    changed = client.get(page_of(march), {"changed": 1}).text
    assert "Since outdated" in changed and "72 hours?" in changed and "green light" not in changed
    assert f"{reverse('review:export')}?release={march.uid}" in changed


def test_a_reviewer_reads_and_only_an_editor_signs(march, rita):
    readable = [LIST, COMPARE, page_of(march), f"{page_of(march)}dossier/"]
    client, outsider = signed_in(rita), signed_in(roles.create_user("cora", "consumer"))

    assert {client.get(address).status_code for address in readable} == {200}
    assert {outsider.get(address).status_code for address in (*readable, NEW)} == {302}
    assert client.get(NEW).status_code == client.post(NEW).status_code == 403
    assert "history.json" in unzipped(client.get(readable[-1]).getvalue())
    assert client.get(page_of(march).replace("pilots", "others")).status_code == 404
    assert client.get(COMPARE, {"from": "May"}).status_code == 404


def test_a_comparison_shows_the_words_and_what_people_wrote_stays_text(
    march, bank, first, light, fee, eddie
):
    awkward = "<img src=x>"
    rewrite(light, eddie, f"What about {awkward}?")
    editing.set_objectives(bank, [plan(first, awkward, ["Article 6"], 2)])
    editing.update_bank(bank, name=awkward, audience=awkward)
    april = signing.sign(bank, eddie, awkward, awkward, acknowledge=True)
    client = signed_in(eddie)

    compared = client.get(COMPARE, {"from": march.uid, "to": april.uid})

    page = html.fromstring(compared.text)
    assert page.xpath("//*[@id='reworded']//ins/text()") == [awkward]
    assert len(page.xpath("//*[@id='removed']//li")) == 2
    for response in (compared, *map(client.get, (LIST, NEW, page_of(april), page_of(march)))):
        assert awkward not in response.text and "&lt;img src=x&gt;" in response.text
