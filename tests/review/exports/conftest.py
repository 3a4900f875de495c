import pytest

from quizsite.accounts import roles
from review.formats import FORMATS, Format
from review.formats.outgoing import Item
from review.formats.quizsite_json import write as write_json
from tests.support.amending import CODE, ask, stored
from tests.support.api import Api
from tests.support.goals import a_bank
from tests.support.listing import CHAPTERS
from tests.support.variants import a_variant


@pytest.fixture
def law(db):
    return stored(CODE, chapters=CHAPTERS)


@pytest.fixture
def deadline(law, rita):
    return ask(law, "Article 3", "to the authority within 72 hours", accepted_by=rita)


@pytest.fixture
def light(law, rita):
    return ask(law, "Article 6", "shall show a green light", accepted_by=rita)


@pytest.fixture
def fee(law):
    """Pending."""
    return ask(law, "Article 5", "shall pay the fee before it leaves")


class Choosy(Format):
    """JSON that cannot hold a question on anything green, and weakens the others in two ways."""

    def write(self, questions, report):
        def kept():
            for item in map(Item, questions):
                report.weaken(item, "No feedback")
                if "green" in item.question.stem:
                    report.leave_out(item, "Nothing green.")
                else:
                    report.weaken(item, "No citation.")
                    yield item.data

        return write_json(kept(), report)


@pytest.fixture
def choosy(monkeypatch):
    """In Aiken's place, so that these tests do not rest on what a real format holds."""
    monkeypatch.setitem(FORMATS, "aiken", Choosy("Choosy", "", "application/json", "json"))
    return "aiken"


@pytest.fixture
def pilots(law, deadline, light, rita):
    """A bank of both questions, and an unofficial German translation of the first."""
    objectives = {"Show lights": (["Article 6"], 1), "Report": (["Article 3", "Article 5"], 2)}
    bank = a_bank(law, objectives, languages=("en", "de"))
    bank.variant = a_variant(deadline, accepted=rita)
    bank.outsider = ask(law, "Article 4", "the wind exceeds 50 knots", accepted_by=rita)
    return bank


@pytest.fixture
def lms(db):
    return Api(roles.create_user("lms", "consumer"), "read")
