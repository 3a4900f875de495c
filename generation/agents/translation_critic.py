"""The critic of a translation answers it without the key, and apart from that compares the two."""

from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, Field

from generation.agents import material, prompt_files, translator
from generation.agents.critique import Confidence, verify_answer
from generation.agents.replies import Text
from generation.calling import Ask, Caller
from generation.checks.findings import Concern, Finding, Severity, opinion
from generation.config import TRANSLATION_CRITIC
from generation.drafts import Draft
from generation.questions import wording
from generation.questions.base import Question
from generation.questions.paper import Paper
from generation.translation_task import Law, TranslationTask

ROLE = TRANSLATION_CRITIC
KEY_CHECK, MEANING_CHECK = "key_survived", "meaning_survived"
# For each check, the kinds of fault that fail it, and what is at stake.
_CHECKS = {
    MEANING_CHECK: (("key", "meaning", "quote"), Concern.KEY),
    "terms_survived": (("term",), Concern.QUALITY),
    "translation_cue": (("cue",), Concern.GAMEABILITY),
    "translation_style": (("style",), Concern.STYLE),
}


class CandidateReply(BaseModel):
    grounds: Text
    answer: list[Text] = Field(max_length=100)
    confidence: Confidence


class Fault(BaseModel):
    name: Text = Field(description="Of the text")
    problem: Text
    kind: Literal["key", "meaning", "term", "quote", "cue", "style"]


class ComparisonReply(BaseModel):
    faults: list[Fault] = Field(max_length=100)
    law_differs: Text
    confidence: Confidence


@dataclass(frozen=True)
class Comparison:
    findings: tuple[Finding, ...]
    # How the official text lays down another rule, if it does.
    law_differs: str


def answer_blind(caller: Caller, task: TranslationTask, draft: Draft, step: str) -> Finding:
    paper = _paper(draft.question)
    reply = _answer(caller, paper, task.official or task.source, f"{step}/blind_answer")
    details = (f"Its own answer: {paper.in_words(reply.answer)}. {reply.grounds}",)
    finding = opinion(KEY_CHECK, Concern.KEY, None, ROLE, reply.confidence, 0)
    if paper.is_right(reply.answer):
        return replace(finding, details=details)
    problem = (
        f"Without the key, the critic answered the translation with "
        f"“{paper.in_words(reply.answer)}”, not “{draft.question.key_text}”."
    )
    # If it misses the original too, the fault may not be the translation's.
    control = _paper(task.original.question)
    again = _answer(caller, control, task.source, "1/1/blind_answer_to_the_original")
    if is_excused := _is_same_miss(paper, reply.answer, control, again.answer):
        problem += " It missed the original's key too, so check that."
    elif not paper.options:
        problem += " If that is right too, accept it."
    threshold = caller.config.fact_check_threshold
    finding = opinion(KEY_CHECK, Concern.KEY, problem, ROLE, reply.confidence, threshold)
    severity = Severity.WARNING if is_excused else finding.severity
    return replace(finding, severity=severity, details=details)


def compare(caller: Caller, task: TranslationTask, draft: Draft, step: str) -> Comparison:
    original, threshold = task.original.question, caller.config.validator_threshold
    version, system = prompt_files.load(caller.config.prompt_versions, ROLE)
    shown = {
        name: {
            part: {"original": each, "translation": parts_of(draft.question)[part]}
            for part, each in parts_of(original).items()
        }
        for name, parts_of in (("texts", wording.texts_of), ("gaps", wording.typed_answers_of))
    }
    pairs = zip(task.source_quotes, draft.quotes, strict=True) if task.places else ()
    quotes = [{"original": one, "translation": other} for one, other in pairs]
    prompt = material.join(
        translator.law(task),
        material.json_section("quotes", quotes) if quotes else "",
        material.json_section("question", {**shown, **translator.key_of(original)}),
    )
    ask = Ask(ROLE, version, system, prompt, ComparisonReply)
    reply = caller.ask(f"{step}/comparison", ask).reply
    findings = []
    for check, (kinds, concern) in _CHECKS.items():
        faults = (f"{each.name}: {each.problem}" for each in reply.faults if each.kind in kinds)
        problem = " ".join(fault[0].upper() + fault[1:] for fault in faults) or None
        findings.append(opinion(check, concern, problem, ROLE, reply.confidence, threshold))
    return Comparison(tuple(findings), reply.law_differs if task.official else "")


def _paper(question: Question) -> Paper:
    return Paper(question, ROLE, exact=True)


def _answer(caller: Caller, paper: Paper, law: Law | None, step: str) -> CandidateReply:
    version, system = prompt_files.load(caller.config.prompt_versions, "translation_answer")
    excerpts = (f"[{each.pinpoint}] {each.text}" for each in (law.context if law else ()))
    prompt = material.join(
        material.section("passage", law.passage.text if law else ""),
        material.section("context", "\n\n".join(excerpts)),
        material.json_section("question", paper.to_json()),
    )

    def verify(reply: CandidateReply) -> None:
        verify_answer(paper, reply.answer)

    return caller.ask(step, Ask(ROLE, version, system, prompt, CandidateReply, verify)).reply


def _is_same_miss(paper: Paper, answer: list[str], control: Paper, other: list[str]) -> bool:
    if not paper.options:
        return not control.is_right(other)
    return {paper.options[each].id for each in answer} == {control.options[o].id for o in other}
