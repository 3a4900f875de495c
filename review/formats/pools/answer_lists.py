"""Gives the entries of an answer key to their questions."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from review.formats.pools.drafts import Draft
from review.formats.pools.fields import Field
from review.formats.pools.signs import BARE_KEY

_STARTS_WITH_KEY = re.compile(r"\(?[A-Za-z](?:[.):]| [-–—(])|(?i:true|false)[.,:]")
# A letter, and a remark with only white space before it. Not "A C", or "B AND C".
_REMARKED = re.compile(
    r"([A-Za-z](?>(?:, ?[A-Za-z]\b){0,9}))(\s++)"
    r"(?!(?i:and|or|und|oder)\b|[B-Zb-z]\b|[Aa]\b(?! [a-z]{2}))([\w§“\"].*)"
)
_NO_WORD = re.compile(r"[B-Hb-h](?:$|[\s.)])")

# By number or id.
Labelled = dict[str, list[Draft]]


def questions_among(drafts: Sequence[Draft]) -> list[Draft]:
    """A key is for the questions since the key before it. One at the top is for those after it."""
    questions: list[Draft] = []
    asked: Labelled = defaultdict(list)
    entries: Labelled = defaultdict(list)
    earlier: Labelled = defaultdict(list)
    has_ended = False
    for draft in drafts:
        label = draft.label
        if _is_entry(draft, is_awaited=len(asked[label]) > len(entries[label])):
            entries[label].append(draft)
            has_ended = has_ended or bool(asked[label])
            continue
        if has_ended:
            _hand_out(entries, asked, earlier)
            asked, entries, has_ended = defaultdict(list), defaultdict(list), False
        questions.append(draft)
        asked[label].append(draft)
    _hand_out(entries, asked, earlier)
    return questions


def _is_entry(draft: Draft, is_awaited: bool) -> bool:
    if not draft.label or draft.has_options:
        return bool(draft.label) and draft.follows_key_heading and draft.is_only_a_key
    first_line = draft.stem[0].rest.text
    if BARE_KEY.fullmatch(first_line) and not draft.start.is_id:
        return True
    if draft.follows_key_heading:
        is_bare = BARE_KEY.fullmatch(first_line) or not draft.text
        return is_awaited or bool(is_bare or _STARTS_WITH_KEY.match(first_line))
    is_answer = BARE_KEY.fullmatch(draft.text) or (not draft.text and draft.values(Field.ANSWER))
    is_explained = _STARTS_WITH_KEY.match(first_line) and not draft.start.is_id and not draft.asks
    return is_awaited and bool(is_answer or is_explained)


def _hand_out(entries: Labelled, asked: Labelled, earlier: Labelled) -> None:
    # "A" may be a word, unless the key is seen to give letters.
    gives_letters = any(_NO_WORD.match(e.text) for given in entries.values() for e in given)
    for label, given in entries.items():
        candidates = asked.get(label) or earlier[label]
        if len(candidates) != len(given):
            # Numbered instructions are not questions.
            candidates = [
                each for each in candidates if each.has_options or each.asks
            ] or candidates
        if len(candidates) == 1:
            candidates = candidates * len(given)
        if len(candidates) == len(given):
            for question, entry in zip(candidates, given, strict=True):
                _give(question, entry, gives_letters)
        elif given:
            for question in candidates:
                question.doubt = (
                    f"{len(candidates)} questions are numbered {label}, and the answer key "
                    f"has {len(given)} for them; number them apart"
                )
    for label, questions in asked.items():
        earlier[label] += questions


def _give(question: Draft, entry: Draft, gives_letters: bool) -> None:
    first = _punctuated(entry.stem[0].rest.text, question, gives_letters)
    below = takewhile(lambda sign: not (first and sign.line.follows_gap), entry.stem[1:])
    lines = [first, *(sign.line.words for sign in below)]
    lines += [f"{choice.label}. {choice.text}" for choice in entry.choices]
    for answer in entry.values(Field.ANSWER) or ["\n".join(lines).strip()]:
        if answer:
            question.claims.append((f"the answer key ({entry.place})", answer))
    question.fields += [each for each in entry.fields if each[0] is not Field.ANSWER]


def _punctuated(text: str, question: Draft, gives_letters: bool) -> str:
    """With a stop between the letter and a remark on it."""
    words = " ".join(text.split())
    if not question.has_options or not (remarked := _REMARKED.fullmatch(text)):
        return words
    letter, space, remark = remarked.groups()
    opening = f"{letter} {remark.split()[0]}".casefold().rstrip(".,")
    is_quoted = any(opening in choice.text.casefold() for choice in question.choices)
    is_parted = space != " " or (gives_letters and not remark[0].islower() and not is_quoted)
    return f"{letter}. {words[len(letter) + 1 :]}" if is_parted else words
