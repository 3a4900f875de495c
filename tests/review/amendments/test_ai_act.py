"""A bank on the AI Act as first published, under its consolidated text.

What ought to happen is worked out here from the corpus's manifest and plain substring searches,
with none of the code that compares texts or finds references.
"""

import json
import re

import pytest

from generation.models import Evidence, QuestionDraft
from regulations.editions import make_current
from regulations.ingest import ingest
from review import decisions, inbox
from tests.support import needs
from tests.support.reviewing import bank, seen
from tests.support.work import generate

CONSOLIDATED = "ai-act-2024-1689-consolidated-2026-07-27-en.html"
# Chapter III, Sections 1 to 3, whose date of application the new Article 113 puts back.
POSTPONED = {f"Article {number}" for number in range(6, 28)}
# Chapter III, Section 4, which the new Article 43(3) names with a deadline.
NAMED = {f"Article {number}" for number in range(28, 40)}
WRITTEN_BY_A_MODEL = ("Article 4", "Article 10", "Article 50", "Article 86", "Article 99")


def squeezed(text):
    return "".join(re.findall(r"\w", text.lower()))


def lines_holding(quote, content):
    start = content.index(quote)
    end = content.find("\n", start + len(quote))
    return content[content.rfind("\n", 0, start) + 1 : end if end > 0 else None]


def cited_in(text):
    """Generously: every number or numeral that closely follows "Article" or "Annex"."""
    labels = set()
    for noun, rest in re.findall(
        r"(?=(Article|Annex)e?s?\s((?:[\dIVX]|\(\w+\)|\W|and|or|to)+))", text
    ):
        numbers = re.findall(r"(?<![(\w])(?:\d+|[IVX]+)", rest)
        for first, last in re.findall(r"(\d+)\sto\s(\d+)", rest):
            numbers += range(int(first), int(last))
        labels |= {f"{noun} {number}" for number in numbers}
    return labels


class Oracle:
    def __init__(self, old, new):
        manifest = json.loads(needs.shared_regulation("manifest.json").read_text())
        changes = next(entry["changes"] for entry in manifest if entry["file"] == CONSOLIDATED)
        self.amended = set(changes["amended"])
        self.old, self.new = (dict(e.chunks.values_list("label", "content")) for e in (old, new))
        self.changed_lines = [
            line
            for label in (*changes["amended"], *changes["added"])
            for ours, theirs in ((self.old, self.new), (self.new, self.old))
            for line in ours.get(label, "").split("\n")
            if squeezed(line) not in squeezed(theirs.get(label, ""))
        ]
        self.terms = re.findall(r"‘([^’]+)’[^\n]{0,20} means", "\n".join(self.changed_lines))
        self.named = set().union(*map(cited_in, self.changed_lines))

    def evidence_lines(self, question):
        return [lines_holding(e["quote"], self.old[e["provision"]]) for e in question["evidence"]]

    def evidence_changed(self, question):
        now = squeezed(self.new[question["evidence"][0]["provision"]])
        return any(squeezed(line) not in now for line in self.evidence_lines(question))

    def is_untouched(self, question, context):
        """Errs towards False: any sign of a link to a changed line counts as a dependency."""
        label = question["evidence"][0]["provision"]
        words = "\n".join(self.evidence_lines(question))
        return not (
            label in self.amended | self.named | POSTPONED | NAMED
            or cited_in(words) & self.amended
            or any(term.lower() in words.lower() for term in self.terms)
            or any(squeezed(str(row)) not in squeezed(self.new[row.chunk.label]) for row in context)
        )


@pytest.mark.usefixtures("worker_db", "modelserver")
@pytest.mark.once
def test_the_consolidated_text_withdraws_changed_evidence_and_disturbs_nothing_else(
    ai_act, reviewer
):
    original = ingest(ai_act.read_bytes(), ai_act.name).edition
    generate(original, model="rules")
    generate(original, *WRITTEN_BY_A_MODEL)
    for question in QuestionDraft.objects.filter(status="pending"):
        decisions.accept(seen(question), reviewer)
    before = {question["id"]: question for question in bank()}
    context = {uid: [] for uid in before}
    for row in Evidence.objects.exclude(role="quote").select_related("chunk", "revision__question"):
        context[str(row.revision.question.uid)].append(row)

    consolidated = ingest(needs.shared_regulation(CONSOLIDATED).read_bytes(), CONSOLIDATED).edition
    assert (consolidated.regulation, consolidated.doubt) == (original.regulation, "")
    make_current(consolidated)
    after = {question["id"]: question for question in bank()}
    waiting = {str(uid): why for uid, why in inbox.waiting().values_list("question__uid", "reason")}

    oracle = Oracle(original, consolidated)
    changed = {uid for uid, question in before.items() if oracle.evidence_changed(question)}
    untouched = {uid for uid, each in before.items() if oracle.is_untouched(each, context[uid])}
    on_amended = {
        uid for uid, each in before.items() if each["evidence"][0]["provision"] in oracle.amended
    }
    assert min(len(changed), len(untouched), len(on_amended - changed)) >= 3

    assert not changed & after.keys()
    assert {waiting[uid] for uid in changed} == {"outdated"}
    assert before.keys() - after.keys() <= on_amended <= waiting.keys()
    assert {uid for uid in before if before[uid]["evidence"][0]["provision"] in POSTPONED} <= {
        *waiting
    }
    assert not untouched & waiting.keys()
    for uid in untouched:
        moved = {"edition", "evidence", "source_reference"}
        assert all(after[uid][key] == before[uid][key] for key in before[uid].keys() - moved)
    for uid, question in after.items():
        assert question["edition"] == str(consolidated.uid)
        for was, now in zip(before[uid]["evidence"], question["evidence"], strict=True):
            assert now["quote"] in oracle.new[now["provision"]]
            assert squeezed(now["quote"]) == squeezed(was["quote"])

    make_current(original)
    assert (bank(), inbox.waiting().count()) == (list(before.values()), 0)
