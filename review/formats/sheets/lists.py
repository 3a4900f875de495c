"""Several values in one cell. One that could be misread goes in double quotes, as in CSV."""

import re
from collections.abc import Iterable, Mapping

from generation.questions.base import InvalidQuestion

LINE, BAR, PATH = "\n", " | ", " > "
_NAMED = re.compile(r"\{\{(.*?)\}\}:? ?(.*)|([^:]+): ?(.*)", re.DOTALL)


def joined(values: Iterable[str], separator: str) -> str:
    sign = separator.strip(" ")
    return separator.join(
        '"' + value.replace('"', '""') + '"'
        if sign in value or LINE in value or value != value.strip() or value[:1] in ("", '"')
        else value
        for value in values
    )


def split(cell: str, *separators: str) -> list[str]:
    signs = re.escape("".join(separator.strip(" ") for separator in separators))
    value = re.compile(rf' *+"((?>(?:[^"]|"")*))" *+(?:[{signs}]|\Z)|([^{signs}]++)[{signs}]?')
    return [
        match[2].strip() if match[2] else match[1].replace('""', '"')
        for match in value.finditer(cell)
        if not (match[2] or "").isspace()
    ]


def by_blank(values: Mapping[str, str]) -> str:
    return joined((f"{{{{{name}}}}}: {value}" for name, value in values.items()), LINE)


def split_by_blank(cell: str) -> dict[str, str]:
    values = {}
    for line in split(cell, LINE):
        if not (match := _NAMED.fullmatch(line)):
            raise InvalidQuestion(
                f"“{line[:40]}” names no blank. Start each line with one, as in {{{{who}}}}: …"
            )
        name, value = match.group(1, 2) if match[3] is None else match.group(3, 4)
        if name in values:
            raise InvalidQuestion(f"one cell names the blank {{{{{name[:40]}}}}} twice")
        values[name] = value
    return values
