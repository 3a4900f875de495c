from datetime import date

from regulations.chunks import SectionType
from regulations.parsing import parse_bytes
from tests.regulations.pdf.press import BOLD, ITALIC, Press, prose
from tests.support.real_acts import read


def provisions(document):
    return {
        chunk.label: (chunk.title, chunk.content, [unit.pinpoint for unit in chunk.units])
        for chunk in document.chunks
        if chunk.section_type in (SectionType.ARTICLE, SectionType.RECITAL)
    }


def test_the_gdpr_reads_the_same_as_its_html():
    document = read("gdpr-2016-679-oj-en.pdf")
    assert len(provisions(document)) == 173 + 99
    assert provisions(document) == provisions(read("gdpr-2016-679-oj-2016-layout-en.html"))
    assert document.warnings == ()


def test_hipaa_in_three_columns():
    sections = provisions(read("hipaa-45-cfr-160-162-164-2013.pdf"))
    assert len(sections) == 151
    assert "in no case later than 60 calendar days after discovery" in sections["§ 164.404"][1]
    # Its columns come within 7 points of each other.
    assert "(a) Standard: Authorizations for uses and disclosures" in sections["§ 164.508"][1]


def test_a_consolidated_text_loses_its_cover_and_markers_and_keeps_its_date():
    press = Press()
    title = "REGULATION (EU) 2031/12 ON RIVER LAMPS"
    for page in (1, 2, 3):
        press.put(330, 50, f"02031R0012 — EN — 01.07.2033 — 001.001 — {page}")
        if page == 1:
            press.centre(100, "This text is a tool for documentation.", BOLD)
        # No standard font has "►".
        press.canvas.addLiteral(
            f"/Span <</ActualText <FEFF{'25BA' if page == 1 else '25BC'}>>> BDC"
        )
        press.put(70, 130, "▼", "ZapfDingbats")
        press.canvas.addLiteral("EMC")
        press.put(79, 130, "B", BOLD)
        if page < 3:
            press.centre(130 if page == 1 else 146, title, BOLD)
        if page > 1:
            press.centre(180, f"Article {page - 1}", ITALIC)
            press.centre(200, ("Lamps", "Buoys")[page - 2], BOLD)
            press.paragraphs(128, 220, [f"1. {prose(page)}", f"2. {prose(page + 3)}"], 340)
        press.turn()
    document = parse_bytes(press.data(), "lamps.pdf")
    assert document.date == date(2033, 7, 1)
    assert [(chunk.title, chunk.content) for chunk in document.chunks[1:]] == [
        ("Article 1 - Lamps", f"1. {prose(2)}\n2. {prose(5)}"),
        ("Article 2 - Buoys", f"1. {prose(3)}\n2. {prose(6)}"),
    ]
    assert document.chunks[0].content == title
