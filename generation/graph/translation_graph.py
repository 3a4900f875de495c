"""One question's way through the translator, code checks, the critic's two readings and repair."""

import operator
from dataclasses import replace
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph

from generation import gate
from generation.agents import translation_critic, translator
from generation.calling import Caller, UnusableReply
from generation.checks.findings import CODE, Finding, not_run
from generation.checks.repeats import with_vectors
from generation.checks.translation import check_translation
from generation.drafts import Candidate
from generation.gate import Decision
from generation.graph.work import Translation, TranslationWork
from generation.questions.essay import Essay
from generation.translation_task import TranslationTask
from regulations.language import name_of

_STEPS_A_ROUND = 5
_READINGS = ["blind_answer", "comparison"]


class State(TypedDict):
    caller: Caller
    task: TranslationTask
    candidate: Candidate
    # Counts every wording asked for, and so names the steps.
    round: int
    # What each reading said last. A round replaces every entry.
    heard: Annotated[dict[str, tuple[Finding, ...]], operator.or_]
    law_differs: str
    # Set when the translator cannot produce a repair, which ends the rounds early.
    repair_problem: str


def run(work: TranslationWork) -> Translation:
    start = State(
        caller=work.caller,
        task=work.task,
        candidate=Candidate("1", 0, ()),
        round=0,
        heard={},
        law_differs="",
        repair_problem="",
    )
    # The rounds start again once if the official text has to be given up.
    limit = 2 * _STEPS_A_ROUND * (work.caller.config.max_rounds + 2)
    end = _GRAPH.invoke(start, {"recursion_limit": limit, "max_concurrency": len(_READINGS) + 1})
    [candidate] = with_vectors([end["candidate"]], work.task.language)
    return Translation(candidate, is_official=end["task"].official is not None)


def _translate(state: State) -> dict[str, Any]:
    caller, task, candidate = state["caller"], state["task"], state["candidate"]
    faulted, number = candidate.latest if candidate.drafts else None, state["round"] + 1
    ask = translator.ask(caller.config, task, faulted)
    try:
        answer = caller.ask(f"1/{number}/{translator.ROLE}", ask)
    except UnusableReply as error:
        if faulted is None:
            raise
        return {"repair_problem": f"The translator could not repair it: {error}"}
    if faulted:
        candidate = _noting_no_critic(candidate)
    draft = check_translation(translator.draft(answer, task, faulted), task)
    return {"candidate": replace(candidate, drafts=(*candidate.drafts, draft)), "round": number}


def _answer_blind(state: State) -> dict[str, Any]:
    draft = state["candidate"].latest
    # An essay has no key that code could mark. The comparison reads its rubric.
    if isinstance(draft.question, Essay):
        return {"heard": {"blind_answer": ()}}
    step = f"1/{state['round']}"
    finding = translation_critic.answer_blind(state["caller"], state["task"], draft, step)
    return {"heard": {"blind_answer": (finding,)}}


def _compare(state: State) -> dict[str, Any]:
    draft, step = state["candidate"].latest, f"1/{state['round']}"
    found = translation_critic.compare(state["caller"], state["task"], draft, step)
    return {"heard": {"comparison": found.findings}, "law_differs": found.law_differs}


def _gather(state: State) -> dict[str, Any]:
    findings = (finding for reading in _READINGS for finding in state["heard"][reading])
    return {"candidate": state["candidate"].with_findings(*findings)}


def _give_up_official_text(state: State) -> dict[str, Any]:
    task = state["task"]
    why = f"The critic found that the {name_of(task.language)} text differs: {state['law_differs']}"
    task = replace(task, official=None, places=(), caution=f"This translation is unofficial. {why}")
    return {"task": task, "candidate": replace(state["candidate"], drafts=()), "law_differs": ""}


def _discard(state: State) -> dict[str, Any]:
    candidate = _noting_no_critic(state["candidate"])
    reason = f"{gate.discard_reason(candidate.latest.findings)} {state['repair_problem']}"
    return {"candidate": replace(candidate, discard_reason=reason.strip())}


def _route(state: State) -> list[str]:
    if state["law_differs"]:
        return ["unofficial"]
    candidate, rounds = state["candidate"], state["caller"].config.max_rounds
    may_repair = len(candidate.drafts) <= rounds and not state["repair_problem"]
    decision = gate.decide(candidate.latest.findings, may_refine=may_repair)
    if decision is Decision.PASS:
        return [END] if _critic_has_spoken(candidate) else _READINGS
    return ["translator" if decision is Decision.REFINE else "discard"]


def _critic_has_spoken(candidate: Candidate) -> bool:
    return any(finding.agent != CODE for finding in candidate.latest.findings)


def _noting_no_critic(candidate: Candidate) -> Candidate:
    if _critic_has_spoken(candidate):
        return candidate
    role = translation_critic.ROLE
    return candidate.with_findings(not_run(role, "this wording failed the code checks.", role))


def _build() -> Any:
    graph = StateGraph(State)
    graph.add_node("translator", _translate)
    graph.add_node("blind_answer", _answer_blind)
    graph.add_node("comparison", _compare)
    graph.add_node("gate", _gather)
    graph.add_node("unofficial", _give_up_official_text)
    graph.add_node("discard", _discard)
    graph.add_edge(START, "translator")
    graph.add_edge(_READINGS, "gate")
    for name in ("translator", "gate"):
        targets = ["translator", *_READINGS, "unofficial", "discard", END]
        graph.add_conditional_edges(name, _route, targets)
    graph.add_edge("unofficial", "translator")
    graph.add_edge("discard", END)
    return graph.compile()


_GRAPH = _build()
