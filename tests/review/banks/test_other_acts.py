"""The estimate names only those acts that are not loaded."""

import pytest

from regulations.ingest import ingest
from review.banks import estimating
from tests.support.goals import a_bank

pytestmark = [pytest.mark.django_db, pytest.mark.once]

HARBOURS = """REGULATION (EU) 2030/7 OF THE EUROPEAN PARLIAMENT AND OF THE COUNCIL
on harbours

Article 1
Lights
The master shall show the lights that the implementing acts referred to in Article 2 require.

Article 2
Rules on lights
The Commission shall adopt implementing acts which set the colour of the lights.

Article 3
Logs
1. The master shall keep the log in accordance with Regulation (EU) 2031/9.
2. The Commission shall adopt implementing acts which set the form of the log.
"""
LIGHTS = """COMMISSION IMPLEMENTING REGULATION (EU) 2031/9
on lights

THE EUROPEAN COMMISSION,

Having regard to Regulation (EU) 2030/7 on harbours, and in particular Article 2(3) thereof,

HAS ADOPTED THIS REGULATION:

Article 1
Colour
The lights shall be green, and the master shall keep them clean.

Article 2
Height
The lights shall be two metres above the deck of the ship.
"""


def test_an_act_is_named_until_it_is_loaded():
    edition = ingest(HARBOURS.encode(), "harbours.txt").edition
    bank = a_bank(edition, {"All": (["Article 1", "Article 2", "Article 3"], 3)})

    def named():
        acts = estimating.estimate(bank).to_json()["other_acts"]
        return {act["act"] or act["kind"]: [at["pinpoint"] for at in act["places"]] for act in acts}

    assert named() == {
        "implementing_act": ["Article 1", "Article 2", "Article 3(2)"],
        "Regulation (EU) 2031/9": ["Article 3(1)"],
    }
    ingest(LIGHTS.encode(), "lights.txt")
    assert named() == {"implementing_act": ["Article 3(2)"]}
