"""Finds the headings of annexes, appendices and schedules."""

import re
from collections.abc import Sequence

from regulations import headings
from regulations.headings import Heading
from regulations.readers.blocks import Role
from regulations.recognition.formulas import PLACE_AND_DATE
from regulations.recognition.lines import LONGEST_CAPTION, Lines, is_marked, reads_as_caption
from regulations.recognition.sequences import Candidate, longest_run

# A UK schedule's heading names, in the margin, the provision that introduces it.
_PROVISIONS = "(?:Article|Regulation|Section|Rule|Clause|Paragraph)s?"
INTRODUCED_BY = re.compile(
    rf"\(?(?:introduced by )?{_PROVISIONS} \d"
    rf"(?>(?:\d|\(\w{{1,4}}\)|(?<=\d)[A-Z]|[, .]|and|to|{_PROVISIONS} )*)\)?$",
    re.IGNORECASE,
)
_OF_A_STATEMENT = re.compile("to the legislative financial", re.IGNORECASE)
_TREATY = re.compile(
    r"(?:[A-ZÀ-Þ]+ ){0,4}(?:AGREEMENT|CONVEN[TZ]IONE?|PROTO[CK]OLL?[EO]?|(?:AB|ÜBEREIN)KOMMEN"
    r"|ACCORDO?|ACUERDO|CONVENIO|OVEREENKOMST)(?=$| .{0,250}$)"
)
_OF_A_PART = re.compile(r" (?:to|of) ", re.IGNORECASE)


def candidates(lines: Lines) -> list[Candidate]:
    found = []
    for index in lines.free:
        block = lines.blocks[index]
        heading = headings.annex(block.text)
        # A cross-reference may have wrapped onto a line of its own: "set out in / Annex II."
        ends_sentence = (
            block.text.endswith(".")
            and not is_marked(block)
            and lines.blocks[index - 1].text[-1].islower()
        )
        is_of_statement = heading and _OF_A_STATEMENT.match(
            heading.rest or _next_text(lines, index)
        )
        if (
            heading
            and not (ends_sentence or is_of_statement)
            and _is_whole_heading(heading, is_marked(block))
        ):
            if INTRODUCED_BY.match(heading.rest):
                heading = heading._replace(rest="")
            is_clear = is_marked(block) or heading.name[:4].isupper()
            found.append(Candidate(index, heading, _has_text(lines, index), is_clear))
    return [*_attached_treaty(lines, found), *found]


def _attached_treaty(lines: Lines, annexes: Sequence[Candidate]) -> list[Candidate]:
    """The agreement that a decision approves follows its signatures, with articles of its own."""
    blocks = lines.blocks[: annexes[0].index if annexes else None]
    signed = next((i for i, b in enumerate(blocks) if PLACE_AND_DATE.match(b.text)), len(blocks))
    for index, block in enumerate(blocks[signed : signed + 12], signed):
        if match := _TREATY.match(block.text):
            heading = Heading(match[0], None, "Annex", block.text[match.end() :].strip(), True)
            return [Candidate(index, heading, has_text=True, is_clear=True)]
    return []


def _has_text(lines: Lines, index: int) -> bool:
    """False in a list of contents. An annex may start with a reference and its parts' headings."""
    if lines.has_text_after(index):
        return True
    for block in lines.blocks[index + 1 : index + 9]:
        if headings.annex(block.text):
            return False
        if block.role is Role.ROW or not reads_as_caption(block.text):
            return True
    return False


def _next_text(lines: Lines, index: int) -> str:
    following = lines.after(index)
    return "" if following is None else lines.blocks[following].text


def _is_whole_heading(heading: Heading, is_marked: bool) -> bool:
    if not heading.rest or (heading.name.isupper() and INTRODUCED_BY.match(heading.rest)):
        return True
    if len(heading.rest) > LONGEST_CAPTION or not heading.number:
        return heading.is_set_off and is_marked and len(heading.rest) <= LONGEST_CAPTION
    if INTRODUCED_BY.match(heading.rest) or re.match(r"\((?:zu |see )|\[", heading.rest):
        return True
    if heading.is_set_off:
        return is_marked or reads_as_caption(heading.rest) or is_of_a_part(heading)
    return is_marked or (heading.name.isupper() and reads_as_caption(heading.rest))


def is_of_a_part(heading: Heading) -> bool:
    """ "Appendix A to Subpart C" may stand between sections, and its letter may recur."""
    return bool(_OF_A_PART.search(heading.name))


def choose(found: Sequence[Candidate]) -> list[Candidate]:
    """An annex's own appendices, and the annexes that a correlation table lists, are left in it."""
    if of_parts := [each for each in found if is_of_a_part(each.heading)]:
        last = {each.heading.name.casefold(): each for each in of_parts}
        return [
            each for each in of_parts if each.has_text or last[each.heading.name.casefold()] is each
        ]
    first = next((each for each in found if each.has_text), None)
    if first is None:
        return list(found[:1])
    alike = [each for each in found if each.heading.noun == first.heading.noun]
    if first.is_clear:
        alike = [each for each in alike if each.is_clear]
    numbered = [each for each in alike if each.heading.number]
    if not numbered:
        return [each for each in alike if each.has_text]
    if re.fullmatch("[A-HJ-K]", numbered[0].heading.number or ""):
        # Letters, of which I is no numeral.
        letters = {each.heading.number: each for each in numbered if each.has_text}
        return sorted(letters.values(), key=lambda each: each.index)
    run = longest_run(numbered)
    return [first, *run] if not first.heading.number and first.index < run[0].index else run
