"""Where a provision leaves the detail to another act."""

import pytest

from regulations.delegations import delegations_in
from regulations.named_acts import acts_named_in, short_names_in
from regulations.readers.chunk_json import chunk_from_json
from tests.support import laws, real_acts


def found(text, **more):
    places = delegations_in(chunk_from_json(laws.chunk(text)), **more)
    assert all(each.words in text for each in places)
    return [each.act.name if each.act else each.kind for each in places]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Commission is empowered to adopt delegated acts on fees.", ["delegated_act"]),
        (
            "Die Kommission legt das im Wege von Durchführungsrechtsakten fest.",
            ["implementing_act"],
        ),
        ("La Commission est habilitée à adopter des actes délégués.", ["delegated_act"]),
        ("Fees are set by Union or Member State law.", ["national_law"]),
        ("Das richtet sich nach dem Recht der Mitgliedstaaten.", ["national_law"]),
        ("Les frais sont fixés conformément au droit national.", ["national_law"]),
        ("The Minister may by regulations prescribe the fee.", ["subordinate_rules"]),
        ("Records are kept under 45 CFR part 164.", ["45 CFR part 164"]),
        ("See section 3 of the Data Protection Act 2018.", ["Data Protection Act 2018"]),
        ("Es gilt § 26 des Bundesdatenschutzgesetzes.", ["Bundesdatenschutzgesetz"]),
        (
            "Directives 2014/30/EU and 2014/53/EU apply.",
            ["Directive 2014/30/EU", "Directive 2014/53/EU"],
        ),
        ("Those implementing acts shall be adopted under the examination procedure.", []),
        ("Directive 95/46/EC is repealed.", []),
        ("Public international law and Article 5 of this Regulation apply.", []),
    ],
)
def test_wordings(text, expected):
    assert found(text) == expected


def test_names_that_only_make_sense_in_their_own_act():
    assert found("See § 1.1307(b) of this chapter.", cfr_title="47") == ["47 CFR part 1"]
    defined = short_names_in("“the 2008 Act” means the Planning Act 2008;")
    assert found("Section 5 of the 2008 Act applies.", short_names=defined) == ["Planning Act 2008"]


def test_an_act_has_one_key_in_every_language_and_shares_it_with_no_other():
    def keys(text):
        return {act.key for act in acts_named_in(text)}

    same = "Regulation (EC) No 45/2001, Verordnung (EG) Nr. 45/2001, règlement (CE) no 45/2001"
    assert len(keys(same)) == 1
    assert len(keys("Directive 2002/58/EC and Decision 2002/58/EC")) == 2


def test_the_aviation_regulation_leaves_drones_to_other_acts():
    act = real_acts.read("easa-basic-2018-1139-consolidated-2024-12-01-en.html")
    chunks = (chunk for chunk in act.chunks if chunk.number in ("55", "56", "57", "58"))
    places = {(each.pinpoint, each.kind) for chunk in chunks for each in delegations_in(chunk)}
    assert places >= {
        ("Article 55", "delegated_act"),
        ("Article 56(6)", "named_act"),
        ("Article 56(8)", "national_law"),
        ("Article 57", "implementing_act"),
        ("Article 58(1)", "delegated_act"),
    }
