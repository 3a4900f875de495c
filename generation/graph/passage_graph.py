"""One passage's way through its writers, in parallel, then duplicates and the judge."""

import operator
from dataclasses import replace
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

from generation.agents import judge
from generation.assignment import Order
from generation.calling import CallFailed
from generation.checks.findings import not_run
from generation.checks.repeats import Sieve, with_vectors
from generation.drafts import Candidate
from generation.graph import question_loop, writing
from generation.graph.work import NO_MODEL, Result, Work

_NO_PATTERN_FITS = "The rule-based writer found nothing new that fits its patterns. A model may."


class State(TypedDict):
    work: Work
    written: Annotated[list[Candidate], operator.add]
    errors: Annotated[list[str], operator.add]
    failed: Annotated[list[Order], operator.add]
    skips: Annotated[list[str], operator.add]
    decided: list[Candidate]


class Commission(TypedDict):
    work: Work
    order: Order


def run(work: Work) -> Result:
    start = State(work=work, written=[], errors=[], failed=[], skips=[], decided=[])
    # LangGraph's default pool is sized by the cores, not by how many branches wait on a model.
    end = _GRAPH.invoke(start, {"max_concurrency": len(work.assignment.orders) + 1})
    if end["errors"] and not end["decided"]:
        raise CallFailed(" ".join(end["errors"]))
    skips = tuple(dict.fromkeys(end["skips"]))
    # A model gives its reason. The rules have one only if every order came to nothing.
    if not (skips or end["decided"]):
        skips = (_NO_PATTERN_FITS,)
    return Result(tuple(end["decided"]), tuple(end["errors"]), tuple(end["failed"]), skips)


def _commission(state: State) -> list[Send]:
    work = state["work"]
    return [Send("writer", Commission(work=work, order=order)) for order in work.assignment.orders]


def _write(state: Commission) -> dict[str, Any]:
    work = state["work"]
    try:
        candidates = writing.write(work, state["order"])
    except writing.NothingToAsk as reason:
        return {"skips": [str(reason)]}
    except CallFailed as error:
        return {"errors": [str(error)], "failed": [state["order"]]}
    # The loops run inside this node, so no writer's questions wait for another's.
    return {"written": [question_loop.run(work, candidate) for candidate in candidates]}


def _drop_duplicates(state: State) -> dict[str, Any]:
    assignment, sieve = state["work"].assignment, Sieve()
    candidates = with_vectors(state["written"], assignment.language)
    source = assignment.passage.chunk.label
    return {"decided": [sieve.admit(each, assignment.language, source) for each in candidates]}


def _judge(state: State) -> dict[str, Any]:
    work = state["work"]
    survivors = [candidate for candidate in state["decided"] if not candidate.discard_reason]
    if not survivors:
        return {}
    if work.has_model(judge.ROLE):
        ask = judge.ask(work.config, work.assignment, [each.latest for each in survivors])
        findings = judge.findings(work.caller.ask(judge.ROLE, ask).reply)
    else:
        findings = [not_run(judge.ROLE, NO_MODEL, judge.ROLE)] * len(survivors)
    judged = {
        each.name: replace(
            each.with_findings(found), discard_reason=found.message if found.failed else ""
        )
        for each, found in zip(survivors, findings, strict=True)
    }
    return {"decided": [judged.get(each.name, each) for each in state["decided"]]}


def _build() -> Any:
    graph = StateGraph(State)
    graph.add_node("writer", _write, input_schema=Commission)
    graph.add_node("duplicates", _drop_duplicates)
    graph.add_node("judge", _judge)
    graph.add_conditional_edges(START, _commission, ["writer"])
    graph.add_edge("writer", "duplicates")
    graph.add_edge("duplicates", "judge")
    graph.add_edge("judge", END)
    return graph.compile()


_GRAPH = _build()
