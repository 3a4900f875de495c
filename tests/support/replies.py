"""Scripted replies for the model server."""

from tests.modelserver import answers, invented

QUESTION = {
    "evidence": ["report a serious incident to the authority within 72 hours"],
    "question": "How soon must a report be filed?",
    "options": {"A": "24 hours", "B": "72 hours", "C": "48 hours", "D": "96 hours"},
    "correct_answer": "B",
    "explanations": {
        "A": "One day is shorter than the time that is allowed.",
        "B": "The operator has three days from becoming aware of the incident.",
        "C": "Two days is still shorter than the time that is allowed.",
        "D": "Four days would make the report late.",
    },
    "difficulty": "easy",
}
NOTHING = {"questions": [], "skip_reason": "Nothing here is worth asking."}


def written(**changes):
    return {"questions": [QUESTION | changes], "skip_reason": ""}


def refined(**changes):
    return {"revised": QUESTION | changes, "notes": "Repaired."}


def validation(call, *failed, **changes):
    problems = {name: {"problem": f"Fails {name}.", "passed": False} for name in failed}
    return answers.answer(call) | problems | changes


def labels_of(call, *texts):
    return [
        label for label, text in answers.shown_question(call)["options"].items() if text in texts
    ]


def answering(*texts, **changes):
    """The fact checker, giving the options with those texts as its answer."""
    return lambda call: answers.fact_check(call, labels_of(call, *texts)) | changes


def eliminating(call, leave=0):
    """The lazy student, finding the key and ruling out all but `leave` of the other options."""
    shown = answers.shown_question(call)
    right = invented.solve(shown, QUESTION["evidence"][0])
    wrong = [label for label in shown.get("options", {}) if label not in right][leave:]
    ruled_out = [{"label": label, "reason": "Sounds careless."} for label in wrong]
    return {
        "ruled_out": ruled_out,
        "reasoning": "By elimination.",
        "answer": right,
        "confidence": 0.8,
    }


def gameable(confidence=0.9):
    advice = "Make the distractors responsible."
    return {
        "assessment": "Tone.",
        "needs_subject_knowledge": False,
        "advice": advice,
        "confidence": confidence,
    }


def by_role(**replies):
    """A script with a reply, or a function of the call, for some roles."""

    def script(call):
        reply = replies.get(call.role)
        return reply(call) if callable(reply) else reply

    return script


def on_article(number, reply, role=None):
    def script(call):
        is_target = f"Article {number} " in answers.section(call, "source")
        return reply if is_target and role in (None, call.role) else None

    return script


def in_turn(*replies):
    """Gives each reply once, and then the default answer."""
    remaining = list(replies)

    def script(call):
        reply = remaining.pop(0) if remaining else None
        return reply(call) if callable(reply) else reply

    return script


def roles(server):
    return [call.role for call in server.calls]
