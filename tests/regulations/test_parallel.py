"""Aligning two languages, with no database."""

from dataclasses import replace

import pytest

from regulations import titles
from regulations.chunks import SectionType
from regulations.outline import join_lines
from regulations.parallel.lines import Difference, Parallel, Side
from regulations.parallel.provisions import match
from regulations.readers.blocks import Block, Role
from regulations.readers.chunk_json import chunk_from_json
from tests.support import laws, real_acts

GDPR = [
    ("en.txt", "formex-de.xml"),
    ("oj-2016-layout-en.html", "oj-de.html"),
    ("oj-en.pdf", "oj-de.html"),
]


def side(content, language, **fields):
    return Side(chunk_from_json(laws.chunk(content, **fields)), language)


def links(english, other, language="de", **fields):
    found = Parallel(side(english, "en", **fields), side(other, language, **fields)).links
    return [(link.ours, link.theirs, link.difference) for link in found]


def one_to_one(count):
    return [((line,), (line,), None) for line in range(count)]


@pytest.mark.parametrize("names", GDPR, ids=" ".join)
def test_every_article_and_pinpoint_of_the_gdpr_aligns(names):
    english, german = (real_acts.read(f"gdpr-2016-679-{name}") for name in names)
    labels, theirs = match(english.chunks, german.chunks), {c.label: c for c in german.chunks}
    articles = [chunk for chunk in english.chunks if chunk.section_type is SectionType.ARTICLE]

    assert titles.is_same_act(english.identifier, german.identifier)
    assert len(articles) == 99
    for chunk in articles:
        other = theirs[labels[chunk.label]]
        for link in Parallel(Side(chunk, "en"), Side(other, "de"), 1.15).links:
            assert link.difference is None, chunk.label
            assert chunk.units[link.ours[0]].pinpoint == other.units[link.theirs[0]].pinpoint


@pytest.mark.parametrize(
    ("language", "letters"),
    [
        ("el", "α β γ δ ε στ ζ η θ ι ια ιβ"),
        ("bg", "а б в г д е ж з и й к л"),
        ("it", "a b c d e f g h i l m n"),
    ],
)
def test_points_align_across_alphabets(language, letters):
    english = "1. It holds:\n" + "\n".join(f"({x}) a thing;" for x in "abcdefghijkl")
    other = "1. Xx xxxxx:\n" + "\n".join(f"{x}) x xxxxx;" for x in letters.split())

    assert links(english, other, language) == one_to_one(13)


def test_an_annexs_parts_align_across_alphabets():
    def annex(heading, letters, language):
        lines = [Block(Role.SUBHEADING, f"{heading} {letter}") for letter in letters]
        content, units = join_lines("Annex I", lines)
        return Side(
            replace(side("", "en").chunk, label="Annex I", content=content, units=units), language
        )

    found = Parallel(annex("Part", "ABC", "en"), annex("Μέρος", "ΑΓ", "el")).links

    assert [link.theirs for link in found] == [(0,), (), (1,)]


def test_an_inserted_paragraph_aligns_with_its_latin_number():
    english = "1. It reports.\n1a. It waits.\n2. It pays."
    french = "1. Il déclare.\n1 bis. Il attend.\n2. Il paie."

    assert links(english, french, "fr") == one_to_one(3)


def test_a_point_that_one_text_lacks_shifts_no_other():
    english = "1. It holds:\n(a) a name;\n(b) a date;\n(c) a place."
    greek = "1. Περιέχει:\nα) όνομα·\nγ) τόπο."

    assert links(english, greek, "el")[2:] == [((2,), (), Difference.MISSING), ((3,), (2,), None)]


def test_unnumbered_paragraphs_align_where_one_language_splits_one():
    first = "The operator shall keep a record of each journey, with its start and its end."
    english = f"{first} It shall hand the record to the authority on request.\nThe fee is EUR 250."
    german = (
        "Der Betreiber führt Aufzeichnungen über jede Fahrt mit deren Beginn und Ende.\n"
        "Er legt sie der Behörde auf Verlangen unverzüglich vor.\nDie Gebühr beträgt 250 EUR."
    )

    assert links(english, german) == [((0,), (0, 1), None), ((1,), (2,), None)]


def test_definitions_are_not_paired_by_their_place_when_each_language_sorts_them():
    english = (
        "In this Code:\n‘authority’ means the ministry of transport;\n"
        "‘ferry’ means a ship for more than 12 passengers;\n‘tug’ means a boat with a diesel motor."
    )
    french = (
        "On entend par:\n«autorité»: le ministère des transports;\n"
        "«remorqueur»: un bateau à moteur diesel;\n"
        "«transbordeur»: un navire de plus de 12 passagers."
    )

    found = links(english, french, "fr", title="Article 8 - Definitions")

    assert found[1:] == [((1,), (1,), None), ((2,), (3,), None), ((3,), (2,), None)]


@pytest.mark.parametrize(
    ("english", "german", "difference"),
    [
        ("It reports within 48 hours.", "Er meldet binnen 72 Stunden.", Difference.FIGURES),
        ("It reports within two months.", "Er meldet binnen drei Monaten.", Difference.FIGURES),
        ("It reports within two months.", "Er meldet binnen eines Monats.", Difference.FIGURES),
        ("It reports within 14 days.", "Er meldet binnen vierzehn Tagen.", None),
        ("The fine is EUR 20,000.", "Die Geldbuße beträgt 20 000 EUR.", None),
        ("The first subparagraph applies.", "Unterabsatz 1 gilt.", None),
        ("It reports within 72 hours.", "Er meldet binnen zweiundsiebzig Stunden.", None),
        ("Article 55 applies.", "Es gilt Artikel 51.", None),
        ("It pays." + " It also gives its reasons in writing." * 6, "Er zahlt.", Difference.LENGTH),
    ],
)
def test_a_difference_in_substance_is_told_from_one_of_drafting(english, german, difference):
    assert links(english, german) == [((0,), (0,), difference)]


def test_sections_under_plain_headings_align_by_their_place():
    def manual(*sections):
        fields = {"section_type": "section", "number": None}
        return [chunk_from_json({**fields, "label": t, "content": text}) for t, text in sections]

    wind, battery = "Stay down above 30 knots. " * 9, "Land at 20 per cent."
    english = manual(("Wind", wind), ("Night", "Never fly after dusk. " * 4), ("Battery", battery))
    german = manual(
        ("Sturm", "Kein Start über 30 Knoten. " * 9), ("Akku", "Bei 20 Prozent landen.")
    )

    assert match(english, german) == {"Wind": "Sturm", "Battery": "Akku"}


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Regulation (EC) No 261/2004", "Verordnung (EG) Nr. 261/2004", True),
        ("Regulation (EU) No 910/2014", "Règlement (UE) no 910/2014", True),
        ("Directive 2014/92/EU", "Οδηγια 2014/92/ΕΕ", True),
        ("Joint Action 98/699/JHA", "Gemeinsame Massnahme 98/699/JI", True),
        ("Directive 2004/38/EC", "Entscheidung 2004/38/EG", False),
        ("Regulation (EC) No 261/2004", "Verordnung (EG) Nr. 262/2004", False),
        ("Ley 3/2018", "Lei 3/2018", False),
    ],
)
def test_an_act_is_known_by_its_number_in_any_language(one, other, is_same):
    assert titles.is_same_act(one, other) is is_same
