import io
import json
from datetime import UTC, date, datetime

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from generation.questions.types import question_from_json
from regulations.refusals import NotFound, Refused
from review import decisions
from review.amendments.decisions import confirm
from review.banks import editing
from review.exports.writing import Order, Taker, write
from review.formats import FORMATS
from review.models import Export
from review.releases import files, reading, since
from tests.review.releases.support import amend, dossier_of, rewrite, withdraw
from tests.support.amending import ask
from tests.support.api import Api
from tests.support.banks import add_question
from tests.support.goals import a_bank, plan
from tests.support.questions import EXAMPLES
from tests.support.releasing import a_release
from tests.support.replies import QUESTION
from tests.support.reviewing import reword, seen
from tests.support.variants import a_variant


def file_of(format, **filters):
    file = io.BytesIO()
    write(Order(Taker(Export.Via.COMMAND), format, filters), file)
    return file.getvalue()


def keys(release, after=0, by_law=False, **filters):
    return [pk for pk, _ in reading.each_json(release, filters, after, by_law)]


def test_it_gives_the_same_questions_whatever_happens_later(
    bank, light, deadline, fee, first, eddie, rita
):
    editing.update_bank(bank, languages=["en", "de"])
    a_variant(deadline, accepted=True)
    for kind in EXAMPLES:
        decisions.accept(seen(add_question(first, kind, "Article 3", quote=None)), rita)
    live = file_of("json", bank=bank.slug)
    release = a_release(bank, eddie)
    named, api = {"release": str(release.uid)}, Api(eddie)

    def given():
        exports = {format: file_of(format, **named) for format in FORMATS}
        dossier = dossier_of(release)
        signed = {name: dossier[name] for name in dossier if name.startswith(("history", "cov"))}
        return exports | signed | {"api": api.get("/questions", **named).json()["items"]}

    before = given()
    rewrite(light, rita, "What does a pier show at night?")
    withdraw(fee, rita)
    light.enemies.add(deadline)
    amend()
    first.title = "Another title"
    first.save(update_fields=["title"])
    editing.set_objectives(bank, [plan(first, "Weather", ["Article 4"], 5)])
    editing.update_bank(bank, name="Masters", languages=["en"], audience="masters")
    User.objects.filter(pk=rita.pk).update(username="margarita", is_active=False)
    ask(first.regulation.editions.last(), "Article 4", "50 knots", accepted_by=eddie)

    after = given()
    assert [name for name in before if before[name] != after[name]] == []
    assert before["json"] == live == "".join(files.pieces_of(release, files.QUESTIONS)).encode()
    assert len(json.loads(live)["questions"]) == len(before["api"]) == 13
    assert files.damaged(release) == []


@pytest.mark.once
def test_it_says_what_has_since_happened_to_each_question(march, light, deadline, fee, rita):
    assert (reading.warning(march), reading.outdated(march)) == ("", set())
    rewrite(light, rita, "What does a pier show at night?")
    withdraw(fee, rita)
    amend()

    later = since.of(march)

    assert later.states == {light.pk: "reworded", deadline.pk: "outdated", fee.pk: "withdrawn"}
    assert list(later.replaced_editions) == [march.manifest["editions"][0]["id"]]
    assert reading.outdated(march) == {deadline.pk, fee.pk}
    assert reading.warning(march).startswith("1 question of this release is outdated")


@pytest.mark.once
def test_an_outdated_wording_stays_so_once_its_question_is_updated(bank, deadline, eddie):
    editing.update_bank(bank, languages=["en", "de"])
    variant = a_variant(deadline, accepted=True)
    march = a_release(bank, eddie)
    amend()
    quote = "to the authority within 24 hours"
    as_seen, draft = seen(deadline), deadline.latest.draft()
    decisions.edit(as_seen, eddie, decisions.Edit(draft.question, draft.difficulty, (quote,)))
    if (as_seen := seen(deadline)) and not deadline.live:
        decisions.accept(as_seen, eddie)

    assert since.of(march).states == {deadline.pk: "outdated", variant.pk: "outdated"}
    assert since.of(a_release(bank, eddie, "April")).states == {}


@pytest.mark.once
def test_a_changed_key_is_a_grave_correction_in_every_language(bank, deadline, eddie):
    editing.update_bank(bank, languages=["en", "de"])
    variant = a_variant(deadline, accepted=True)
    march = a_release(bank, eddie)

    def states_after(**changes):
        reword(deadline, eddie, question=question_from_json(QUESTION | changes))
        if (as_seen := seen(deadline)) and deadline.live != deadline.latest:
            decisions.accept(as_seen, eddie)
        states = since.of(march).states
        return states[deadline.pk], states[variant.pk]

    swapped = QUESTION["options"] | {"A": "72 hours", "B": "24 hours"}
    assert states_after(options=swapped, correct_answer="A") == ("reworded", "to_confirm")
    assert states_after(correct_answer="C") == ("corrected", "corrected")
    assert reading.outdated(march) == {deadline.pk, variant.pk}
    assert "amended" not in reading.warning(march)


@pytest.mark.once
def test_a_withdrawn_question_stays_so_in_every_language(bank, deadline, eddie):
    editing.update_bank(bank, languages=["en", "fr"])
    unofficial = a_variant(deadline, "fr", accepted=True)
    march = a_release(bank, eddie)
    withdraw(deadline, eddie)
    amend()

    assert since.of(march).states == {deadline.pk: "withdrawn", unofficial.pk: "withdrawn"}


@pytest.mark.once
def test_a_later_doubt_is_told_until_it_is_confirmed(march, bank, deadline, eddie):
    amend("an event that injures", "an event that kills or injures")
    acknowledged = a_release(bank, eddie, "April")

    both = since.of_each([march, acknowledged])
    assert (both[march.pk].states, both[acknowledged.pk].states) == (
        {deadline.pk: "to_confirm"},
        {},
    )
    confirm(seen(deadline), eddie)
    assert reading.warning(march) == ""


@pytest.mark.once
def test_a_translation_whose_original_is_reworded_is_in_doubt(bank, deadline, eddie):
    editing.update_bank(bank, languages=["en", "de"])
    variant = a_variant(deadline, accepted=True)
    march = a_release(bank, eddie)
    rewrite(deadline, eddie, "By when must a serious incident be reported?")
    april = a_release(bank, eddie, "April")

    assert since.of(march).states == {deadline.pk: "reworded", variant.pk: "to_confirm"}
    assert april.manifest["shortfalls"][-1]["kind"] == "to_confirm"


def test_filters_and_orders_are_those_of_the_signing(march, bank, light, deadline, fee):
    editing.set_objectives(bank, [])

    assert keys(march) == [light.pk, deadline.pk, fee.pk]
    assert keys(march, by_law=True) == [deadline.pk, fee.pk, light.pk]
    assert keys(march, after=light.pk, language="EN", regulation="harbours") == [
        deadline.pk,
        fee.pk,
    ]
    assert keys(march, objective="2") == [light.pk, fee.pk]
    assert keys(march, objective=march.manifest["objectives"][0]["id"]) == [deadline.pk]
    assert keys(march, provision="article 5", difficulty="easy") == [fee.pk]
    assert keys(march, ids=f"{fee.uid},{light.uid}", type="multiple_choice") == [light.pk, fee.pk]
    assert keys(march, focus="practical") == []
    for name, value in {
        "objective": "3",
        "regulation": "x",
        "ids": "7",
        "q": "a",
        "type": "\0",
    }.items():
        with pytest.raises(Refused):
            reading.each_json(march, {name: value})


@pytest.mark.once
def test_it_is_found_by_id_or_name(march, bank, first, eddie):
    quarter = a_release(bank, eddie, "2030/Q1")
    assert reading.find_release(str(march.uid)) == reading.find_release("march") == march
    assert reading.find_release("2030/Q1") == reading.find_release("pilots/2030/Q1") == quarter
    twin = a_release(a_bank(first, {"All": (["Article 3"], 1)}, slug="masters"), eddie)

    assert reading.find_release("masters/March") == reading.find_release("March", twin.bank) == twin
    with pytest.raises(Refused, match="name one of pilots/March, masters/March"):
        reading.find_release("March")
    with pytest.raises(NotFound, match="Signed: pilots/March"):
        reading.find_release("May\0")


def test_the_latest_on_a_day(bank, fee, eddie, monkeypatch):
    for name, day, hour in [("Early", 1, 9), ("Late", 1, 23), ("Next", 9, 0)]:
        monkeypatch.setattr(
            timezone, "now", lambda at=(day, hour): datetime(2030, 3, *at, tzinfo=UTC)
        )
        a_release(bank, eddie, name)

    days = [
        date.min,
        date(2030, 2, 28),
        date(2030, 3, 1),
        date(2030, 3, 8),
        date(2030, 3, 9),
        date.max,
    ]
    found = [[each.name for each in reading.latest_on(day)] for day in days]

    assert found == [[], [], ["Late"], ["Late"], ["Next"], ["Next"]]
