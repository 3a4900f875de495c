from functools import cache

import pytest

from regulations.parsing import parse_bytes
from regulations.relevance import topics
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


def test_closeness_in_meaning_lifts_a_provision_that_shares_no_word():
    def closeness(text, others):
        return [0.7 * ("Periodic testing" in other) for other in others]

    first = rank(sample(), "zookeepers", closeness=closeness).ranked[0]

    assert first.chunk.label == "Article 9" != rank(sample(), "zookeepers").ranked[0].chunk.label
    assert "close in meaning" in first.reason


def test_a_syllabus_loses_its_bullets_and_keeps_its_own_numbers():
    syllabus = "1. Permits\n\n- Permits\n  (b) Reporting:\n---\n72 hours to report\n2.1 Tests"

    assert topics.lines_of(syllabus) == ["Permits", "Reporting", "72 hours to report", "Tests"]
    assert topics.lines_of("Permits; fines") == ["Permits", "fines"]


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
