"""Keeps text as text in a spreadsheet."""

import re

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")
# A spreadsheet's cell holds 32,767 characters.
_MAX_CELL_LENGTH = 30_000


def formula_safe(cell: str) -> str:
    if len(cell) > _MAX_CELL_LENGTH:
        cell = f"{cell[:_MAX_CELL_LENGTH]} […]"
    return _FORMULA.sub(r"\1'", cell)
