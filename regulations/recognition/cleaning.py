"""Sets aside what is not the law's text, and joins labels to their words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from regulations import headings, numbering
from regulations.readers.blocks import Block, Role
from regulations.recognition import contents, notes, run_together
from regulations.recognition.consolidation import without_markers

_ORNAMENT = re.compile(r"[*+_]{4,}(?: |$|(?=[A-Z]))")
# The oldest pages of EUR-Lex have a space before each sign: "( 1 )", "A )", "1 .".
_SPACED_LABEL = re.compile(r"(?:\( )?\w{1,4} [.)](?= )")
_NOTE_MARKER = re.compile(r"(?<!\S)(\S{0,40}(?:[^\W\d]|\d{4}|/\d+)) ?\((\d{1,3})\)(?=$|[ ,.;:’])")
_COUNTED_WORD = re.compile("(?i:abs|paragra|point|punkt|nummer|apartado|comma|lid|art|recital)")


def clean(blocks: Iterable[Block]) -> list[Block]:
    law = contents.without_page_references(list(_unmarked(blocks)))
    law = run_together.part(_with_labels_closed_up(law))
    return list(_with_labels_joined(_with_text(b, _spaced(b)) for b in notes.mark(law)))


def _with_text(block: Block, text: str) -> Block:
    return block if text == block.text else replace(block, text=text)


def _spaced(block: Block) -> str:
    return block.text if block.role is Role.ROW else numbering.with_label_apart(block.text)


def _unmarked(blocks: Iterable[Block]) -> Iterator[Block]:
    for index, block in enumerate(blocks):
        text = without_markers(block.text)
        if not index and (ornament := _ORNAMENT.match(text)):
            text = text[ornament.end() :]
        if text:
            yield _with_text(block, text)


def _with_labels_closed_up(blocks: list[Block]) -> list[Block]:
    if sum(block.text.endswith((" .", " ,")) for block in blocks) * 5 < len(blocks):
        return blocks
    labels = (_SPACED_LABEL.match(block.text) for block in blocks)
    return [
        _with_text(block, label[0].replace(" ", "") + block.text[label.end() :]) if label else block
        for block, label in zip(blocks, labels, strict=True)
    ]


def _with_labels_joined(blocks: Iterable[Block]) -> Iterator[Block]:
    """Text copied from a web page has each label on a line of its own."""
    label: Block | None = None
    for block in blocks:
        if label:
            is_words = block.role is Role.UNKNOWN and not numbering.leading_label(block.text)
            heading = headings.any_kind(block.text)
            is_heading = heading and (not heading.rest or headings.is_captioned(heading))
            if is_words and not is_heading:
                block = replace(block, text=f"{label.text} {block.text}")
            else:
                yield label
        words = numbering.unquoted(block.text)
        is_plain = block.role is Role.UNKNOWN or (block.role is Role.HEADING and words[:1] == "(")
        is_label = is_plain and words and numbering.leading_label(words) == words
        label = block if is_label else None
        if not label:
            yield block
    if label:
        yield label


def without_note_markers(blocks: list[Block]) -> list[Block]:
    """An EU act as plain text has "Council (4)". Markers count up from one in its citations."""
    expected = 1

    def remove(match: re.Match[str]) -> str:
        nonlocal expected
        word, number = match[1], int(match[2])
        is_citing = _COUNTED_WORD.match(word) or (word.islower() and len(word) < 4)
        is_provision = re.fullmatch(r"\d+[^\W\d]", word)
        if is_citing or is_provision or not expected <= number <= expected + 2:
            return match[0]
        expected = number + 1
        return word

    cleaned = []
    for block in blocks:
        is_running = block.role in (Role.TEXT, Role.RECITAL) and expected > 1
        if (is_running or block.role is Role.CITATION) and "(" in block.text:
            block = replace(block, text=_NOTE_MARKER.sub(remove, block.text))
        cleaned.append(block)
    return cleaned
