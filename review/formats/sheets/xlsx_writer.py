"""Writes an Excel workbook row by row. Every cell is text, and stays text when it is edited."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from openpyxl.utils import get_column_letter

from review.formats.outgoing import Report
from review.formats.packing import zipped
from review.formats.sheets import layout, marks, xlsx_text

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_KIND = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# Number format 49 is Text.
_TEXT_STYLE = (
    '<xf numFmtId="49" fontId="{}" fillId="{}" borderId="0" xfId="0" applyNumberFormat="1" '
    'applyFont="1" applyFill="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>'
)
_BODY, _HEADER = 1, 2
_FIXED_PARTS = {
    "[Content_Types].xml": f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_KIND}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_KIND}.styles+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_KIND}.worksheet+xml"/>
</Types>""",
    "_rels/.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_RELATION}/officeDocument" Target="xl/workbook.xml"/>
</Relationships>""",
    "xl/workbook.xml": f"""<workbook xmlns="{_MAIN}" xmlns:r="{_RELATION}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="Questions" sheetId="1" r:id="rId1"/></sheets>
</workbook>""",
    "xl/_rels/workbook.xml.rels": f"""<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">
<Relationship Id="rId1" Type="{_RELATION}/worksheet" Target="worksheets/sheet1.xml"/>
<Relationship Id="rId2" Type="{_RELATION}/styles" Target="styles.xml"/>
</Relationships>""",
    "xl/styles.xml": f"""<styleSheet xmlns="{_MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFE5E7EB"/></patternFill></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
{_TEXT_STYLE.format(0, 0)}{_TEXT_STYLE.format(1, 2)}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>""",
}
# In characters, by the first word of the heading.
_WIDTHS = {
    **dict.fromkeys(["Question", "Quotes"], 50),
    **dict.fromkeys(["Feedback", "Explanation", "Rubric", "Model", "Category", "Quizsite"], 40),
    **dict.fromkeys(["Option", "Correct", "Bank", "Translated"], 28),
    **dict.fromkeys(["Type", "Reference", "Calculation"], 20),
}
_NARROW = 14


def write(questions: Iterable[dict[str, Any]], report: Report) -> Iterator[bytes]:
    with layout.table(questions, report, marks.for_workbook) as (header, rows):
        fixed = [(name, [(_DECLARATION + xml).encode()]) for name, xml in _FIXED_PARTS.items()]
        sheet = (piece.encode() for piece in _sheet(header, rows))
        yield from zipped([*fixed, ("xl/worksheets/sheet1.xml", sheet)])


def _sheet(header: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    widths = "".join(
        f'<col min="{number}" max="{number}" width="{_WIDTHS.get(name.split()[0], _NARROW)}" '
        f'style="{_BODY}" customWidth="1"/>'
        for number, name in enumerate(header, 1)
    )
    yield (
        f'{_DECLARATION}<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
        '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>'
        f"</sheetView></sheetViews><cols>{widths}</cols><sheetData>{_row(1, header, _HEADER)}"
    )
    last = 1
    for last, cells in enumerate(rows, 2):
        yield _row(last, cells, _BODY)
    area = f"A1:{get_column_letter(len(header))}{last}"
    yield (
        f'</sheetData><autoFilter ref="{area}"/><ignoredErrors>'
        f'<ignoredError sqref="{area}" numberStoredAsText="1"/></ignoredErrors></worksheet>'
    )


def _row(number: int, cells: list[str], style: int) -> str:
    written = "".join(
        f'<c r="{get_column_letter(column)}{number}" s="{style}" t="inlineStr"><is>'
        f'<t xml:space="preserve">{escape(xlsx_text.escaped(text), quote=False)}</t></is></c>'
        for column, text in enumerate(cells, 1)
        if text
    )
    return f'<row r="{number}">{written}</row>'
