import pytest

from regulations.editions import make_current
from review.banks import editing
from review.releases.comparing import KINDS, Comparison
from tests.review.releases.support import rewrite, withdraw
from tests.support.amending import CODE, ask, renumbered, stored
from tests.support.releasing import a_release


def test_a_release_differs_from_the_bank_as_it_does_from_the_next_release(
    march, bank, first, light, deadline, fee, eddie
):
    assert Comparison(march).is_same
    rewrite(light, eddie, "What about a light at night?")
    withdraw(fee, eddie)
    added = ask(first, "Article 3", "for five years", accepted_by=eddie)
    editing.place(bank, light, bank.objectives.first())
    editing.update_bank(bank, audience="masters")
    second = stored(renumbered(CODE, a3=7), "second.json")
    make_current(second)

    with_bank = Comparison(march).to_json()
    found = Comparison(march, a_release(bank, eddie, "April")).to_json()

    assert with_bank == found | {"after": None}
    assert {kind: [row["id"] for row in found[kind]] for kind in KINDS} == {
        "added": [str(added.uid)],
        "removed": [str(fee.uid)],
        "reworded": [str(light.uid)],
        "moved": [str(light.uid)],
        "evidence_changed": [str(deadline.uid)],
    }
    [difference] = found["reworded"][0]["differences"]
    assert ["inserted", "a light at night"] in difference["pieces"]
    assert found["evidence_changed"][0]["differences"][0]["note"] == "Was in Article 3(1)"
    assert found["moved"][0]["from_objective"]["title"] == "In port"
    assert [found["editions"][how][0]["sha256"] for how in ("removed", "added")] == [
        *(first.sha256, second.sha256)
    ]
    assert [each["after"]["accepted"]["en"] for each in found["objectives"]] == [3, 0]
    assert [(each["name"], each["after"]) for each in found["settings"]] == [
        ("audience", "masters")
    ]


@pytest.mark.once
def test_a_new_order_of_objectives_moves_no_question(march, bank):
    editing.set_objectives(bank, editing.plans_of(bank)[::-1])

    assert Comparison(march).is_same
