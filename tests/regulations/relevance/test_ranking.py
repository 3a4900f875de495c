from functools import cache

import pytest

from regulations.parsing import parse_bytes
from regulations.relevance import grouping, topics
from regulations.relevance.exceptions import without_exceptions
from regulations.relevance.housekeeping import Kind
from regulations.relevance.index import Index
from regulations.relevance.institutions import is_an_institution
from regulations.relevance.ranking import rank
from tests.support.laws import SAMPLE
from tests.support.real_acts import read

AVIATION = "easa-basic-2018-1139-consolidated-2024-12-01-en.html"
GERMAN_GDPR = "gdpr-2016-679-oj-de.html"
MANUAL = b"""# Operations Manual

## Batteries
A swollen battery must be taken out of service at once and reported to the workshop.

## Budget
The Director may let a crew leader spend up to 200 euros on a job without asking the Board.

## Safety Committee
The Safety Committee meets every month, and any employee may bring a concern to it.

## Revision history
Version 2 was issued in March and added the section on batteries to this manual.
"""


def indexed(document):
    return Index(document.chunks, document.language)


@cache
def real(name):
    return indexed(read(name))


@cache
def sample():
    return indexed(parse_bytes(SAMPLE.read_bytes(), SAMPLE.name))


def labels(ranked):
    return [each.chunk.label for each in ranked]


def test_drone_operators_get_the_rules_on_unmanned_aircraft():
    ranking = rank(real(AVIATION), "operators and remote pilots of unmanned aircraft (drones)")

    wanted = {"Article 55", "Article 56", "Article 57", "Article 58", "Annex IX"}
    assert wanted <= set(labels(ranking.ranked[:10]))
    reasons = {each.chunk.label: each.reason for each in ranking.ranked}
    assert "Its heading has “unmanned aircraft”." in reasons["Article 55"]
    assert all(reasons.values())
    left_out = {chunk.number: kind for chunk, kind in ranking.left_out}
    assert [left_out[number] for number in ("98", "120", "127", "128", "134", "139", "141")] == [
        *[Kind.GOVERNANCE] * 2,
        *[Kind.PROCEDURE] * 2,
        Kind.AMENDMENT,
        *[Kind.FINAL] * 2,
    ]


@pytest.mark.parametrize(
    ("name", "audience", "first"),
    [
        (AVIATION, "Fluglotsen", {"Article 49", "Annex VIII"}),
        (GERMAN_GDPR, "IT staff who respond to data breaches", {"Article 33", "Article 34"}),
        (GERMAN_GDPR, "hairdressers", {"Article 5", "Article 6"}),
    ],
)
def test_the_audience_need_not_use_the_laws_words_or_language(name, audience, first):
    assert first <= set(labels(rank(real(name), audience).ranked[:5]))


@pytest.mark.parametrize(
    ("audience", "expected"),
    [
        ("EASA staff", True),
        ("inspectors of a civil aviation authority", True),
        ("travel agency staff", False),
        ("members of an airline's management board", False),
        ("managers who report to the competent authority", False),
    ],
)
def test_only_a_bodys_own_staff_count_as_that_body(audience, expected):
    assert is_an_institution(audience, real(AVIATION)) is expected


def test_an_agencys_staff_get_its_governance_but_no_formalities():
    ranked = labels(rank(real(AVIATION), "EASA staff who prepare its budget").ranked)

    assert "Article 120" in ranked[:3]
    assert "Article 141" not in ranked


def test_a_firms_own_committee_and_budget_are_not_housekeeping():
    ranking = rank(indexed(parse_bytes(MANUAL, "manual.md")), "drone pilots")

    assert set(labels(ranking.ranked)) == {"Batteries", "Budget", "Safety Committee"}


@pytest.mark.parametrize("audience", ["our drone pilots", "pilotes de drones", "Drohnenpiloten"])
def test_a_modifier_decides_which_of_a_nouns_provisions_come_first(audience):
    first = {each.chunk.number for each in rank(real(AVIATION), audience).ranked[:5]}

    assert first == {"55", "56", "57", "58", "IX"}


def test_a_word_that_only_qualifies_a_name_counts_for_little():
    text = b"""# Rules

## Parcels
A heavy parcel must be lifted by two people, and a heavy crate by three.

## Registration
Before its first flight, the owner must enter each unmanned aircraft in the register.
"""
    index = indexed(parse_bytes(text, "rules.md"))

    drones, parcels = rank(index, "heavy unmanned aircraft").ranked
    assert drones.chunk.label == "Registration"
    assert parcels.score < rank(index, "heavy, unmanned aircraft").ranked[1].score


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Boats other than ferries shall stop.", "Boats shall stop."),
        ("It shall not apply to ferries, but to tugs.", "It shall , but to tugs."),
        ("Boote, ausgenommen Fähren, halten.", "Boote, , halten."),
        ("Les bateaux à l’exception des bacs doivent virer.", "Les bateaux doivent virer."),
        ("Stop, except where ferries pass.", "Stop, except where ferries pass."),
    ],
)
def test_what_is_named_only_as_an_exception_is_no_match(text, rest):
    assert without_exceptions(text).split() == rest.split()


def test_an_annex_joins_only_the_article_that_it_belongs_to():
    ranked = rank(real(AVIATION), "pilots").ranked
    chosen = [each for each in ranked if each.chunk.number in ("55", "56", "IV", "IX")]

    aircrew, drones = grouping.subjects(chosen, real(AVIATION), 2)

    assert (aircrew[0], labels(aircrew[1])) == ("Essential requirements for aircrew", ["Annex IV"])
    assert labels(drones[1]) == ["Article 55", "Annex IX", "Article 56"]


def test_the_text_above_a_manuals_first_heading_is_ranked_or_listed():
    def ranking(opening):
        text = MANUAL.replace(b"## Batteries", opening + b"\n\n## Batteries")
        return rank(indexed(parse_bytes(text, "manual.md")), "insurance")

    rule = ranking(b"Every pilot must hold insurance before the first flight.")
    assert labels(rule.ranked)[0] == "Preamble"
    chunk, kind = ranking(b"Version 2, March").left_out[0]
    assert (chunk.label, kind) == ("Preamble", Kind.PREAMBLE)


def test_a_syllabus_loses_its_bullets_and_keeps_its_own_numbers():
    syllabus = "- Permits\n\n- Permits\n(b) Reporting:\n---\n2.1 Tests\n72 hours to report"

    assert topics.lines_of(syllabus) == ["Permits", "Reporting", "Tests", "72 hours to report"]
    assert topics.lines_of("Permits; fines") == ["Permits", "fines"]


@pytest.mark.parametrize(
    ("syllabus", "lines"),
    [
        ("Module 1: Rights\n- Access\nModule 2\n\n1. Fines\nTests", ["Access", "Fines", "Tests"]),
        ("# Course\n## Rights\nAccess\n## Fines\n## Tests", ["Access", "Fines", "Tests"]),
        ("1. Rights\n1.1 Access\n2. Fines\n3. Duties\n* Tests", ["Access", "Fines", "Tests"]),
        ("- Rights\n  - Access\n- Fines", ["Access", "Fines"]),
        ("Article 6:\n- Access", ["Article 6", "Access"]),
        ("Access\n5 Principles", ["Access", "Principles"]),
    ],
)
def test_a_heading_above_a_list_is_no_topic(syllabus, lines):
    assert topics.lines_of(syllabus) == lines


def test_a_range_may_be_written_backwards():
    found = labels(topics.supporting("Articles 6-4", sample()))

    assert sorted(found) == ["Article 4", "Article 5", "Article 6"]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("Reporting a serious incident", ["Article 8"]),
        ("Art. 6", ["Article 6"]),
        ("Entry into force", ["Article 12"]),
        ("Article 99", []),
        ("Income tax for operators", []),
    ],
)
def test_a_line_finds_the_provision_that_it_is_about_or_none(line, first):
    assert labels(topics.supporting(line, sample()))[:1] == first
