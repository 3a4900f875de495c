import json
import re
import unicodedata
from collections import Counter

import lxml.html
import pytest

from regulations.parsing import parse_file
from tests.support.needs import AI_ACT, shared_regulation
from tests.support.real_acts import read

JOURNAL_FILES = [
    AI_ACT,
    "gdpr-2016-679-oj-de.html",
    "gdpr-2016-679-oj-2016-layout-en.html",
    "nis2-directive-2022-2555-oj-fr.html",
]


def words(text):
    return re.findall(r"\w+|[^\w\s]", unicodedata.normalize("NFKC", text))


def kind_of(name):
    starts = {
        "recital": "recital",
        "annex": "annex|appendi|schedule",
        "article": "article|section|§",
    }
    return next((kind for kind, start in starts.items() if re.match(start, name.lower())), None)


@pytest.mark.parametrize("place", range(18))
def test_an_act_gives_the_provisions_that_its_manifest_expects(place):
    entry = json.loads(shared_regulation("manifest.json").read_text("utf-8"))[place]
    document = read(entry["file"])
    counts = Counter(kind_of(chunk.section_type) for chunk in document.chunks)
    expected = {kind_of(name): n for name, n in entry["expected"].items() if kind_of(name)}
    texts = {chunk.label: f"{chunk.title} {chunk.content}" for chunk in document.chunks}
    body = " ".join(chunk.content for chunk in document.chunks if chunk.number)

    assert {kind: counts[kind] for kind in expected} == expected
    assert document.language == entry["language"]
    assert [p for p in entry["probes"] if p["contains"] not in texts[p["provision"]]] == []
    assert [furniture for furniture in entry["must_not_contain"] if furniture in body] == []


@pytest.mark.parametrize("name", JOURNAL_FILES)
def test_a_whole_act_gives_no_warning(name):
    assert read(name).warnings == ()


@pytest.mark.parametrize("name", ["gdpr-2016-679-oj-en.pdf", "gdpr-2016-679-en.txt"])
def test_the_same_act_in_another_format_has_the_same_words_and_pinpoints(name):
    def articles(document):
        return [
            (unit.pinpoint, words(chunk.content[unit.start : unit.end]))
            for chunk in document.chunks
            for unit in chunk.units
            if chunk.section_type == "article"
        ]

    assert articles(read(name)) == articles(read("gdpr-2016-679-oj-2016-layout-en.html"))


def test_a_decimal_point_of_an_annex_has_its_own_pinpoint():
    act = read("easa-basic-2018-1139-consolidated-2024-12-01-en.html")
    annex = next(chunk for chunk in act.chunks if chunk.label == "Annex IX")
    start = annex.content.index("80 Joules")

    assert annex.pinpoint(start, start + 9) == "Annex IX, 4.2(a)"


@pytest.mark.parametrize("name", [name for name in JOURNAL_FILES if "2016-layout" not in name])
def test_every_article_matches_the_page_word_for_word(name):
    path = shared_regulation(name)
    tree = lxml.html.fromstring(path.read_bytes())
    apart = '//p[@class="oj-note" or @class="oj-ti-art" or @class="oj-sti-art"]'
    for element in tree.xpath(f'{apart} | //a[starts-with(@href, "#ntr")]'):
        element.drop_tree()
    articles = [chunk for chunk in parse_file(path) if chunk["section_type"] == "article"]

    assert articles
    for chunk in articles:
        on_page = tree.get_element_by_id(f"art_{chunk['number']}").text_content()
        assert words(chunk["content"]) == words(on_page), chunk["label"]


def test_parse_output_reads_back_unchanged(ai_act, tmp_path):
    chunks = parse_file(ai_act)
    (tmp_path / "chunks.json").write_text(json.dumps(chunks))

    assert parse_file(tmp_path / "chunks.json") == chunks
