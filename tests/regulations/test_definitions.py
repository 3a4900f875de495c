import pytest

from regulations import definitions
from regulations.definitions import Glossary
from tests.support.amending import parsed

DEFINITIONS = (
    "(1) ‘provider’ means whoever sells a system;\n"
    "(2) ‘downstream provider’ means a provider who builds on another’s system;\n"
    "(3) ‘risk’ means the chance of harm."
)


def uses(law, label, **options):
    chunks = parsed(law, **options)
    [chunk] = [each for each in chunks if each.label == label]
    found = Glossary(chunks).uses_in(chunk)
    return [(chunk.content[use.start : use.end], use.definitions[0].pinpoint) for use in found]


def test_the_longest_term_wins_in_any_form_but_not_inside_another_word():
    duty = "Downstream providers shall tell the provider of any high-risk system and its risks."
    law = {"Article 1": ("Definitions", DEFINITIONS), "Article 2": ("Duties", duty)}

    assert uses(law, "Article 2") == [
        ("Downstream providers", "Article 1(2)"),
        ("provider", "Article 1(1)"),
        ("risks", "Article 1(3)"),
    ]


def test_a_definition_does_not_explain_itself():
    assert uses({"Article 1": ("Definitions", DEFINITIONS)}, "Article 1") == [
        ("provider", "Article 1(1)")
    ]


def test_of_two_meanings_the_one_in_the_same_chapter_comes_first():
    law = {
        "Article 1": ("Definitions", "(1) ‘vessel’ means a ship that carries goods."),
        "Article 2": ("Definitions", "(1) ‘vessel’ means a tank that holds a gas."),
        "Article 3": ("Tests", "The owner shall test every vessel once a year."),
    }
    chapters = {
        "Article 1": ["CHAPTER I"],
        "Article 2": ["CHAPTER II"],
        "Article 3": ["CHAPTER II"],
    }

    assert uses(law, "Article 3", chapters=chapters) == [("vessel", "Article 2(1)")]


@pytest.mark.parametrize("opening", ["", "Maß: "])
def test_uses_of_a_term_are_those_that_its_pattern_finds(opening):
    term = "data subject"
    text = f"{opening}Data subjects, metadata subjects, data, and a data-subject."
    pattern, parts = definitions.in_any_form(term), definitions.sure_parts(term)

    found = definitions.uses(pattern, parts, text, text.casefold())

    assert found == pattern.findall(text) == ["Data subjects", "data-subject"]
