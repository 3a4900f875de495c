"""The proposer's reply: the first provisions that each law or syllabus line is offered with."""

import re

_PROVISION = re.compile(r"^\[([A-Z]+: .+?)\] (.*)$", re.MULTILINE)
_LINE = re.compile(r"^(\d+)\. (.+)$", re.MULTILINE)
_PROVISIONS_AN_OBJECTIVE = 2
_OBJECTIVES_A_LAW = 2


def offered(call):
    """By key, such as "A: Article 7", what the prompt says about each provision."""
    return dict(_PROVISION.findall(_section(call, "provisions")))


def objective(title, *keys, weight=3, lines=()):
    provisions = [
        {"key": key, "reason": "It states duties of this audience.", "relevance": 4} for key in keys
    ]
    return {
        "title": title,
        "syllabus_lines": list(lines),
        "provisions": provisions,
        "weight": weight,
    }


def reply(*objectives, unsupported=(), is_a_body=False):
    return {
        "audience_is_a_public_body": is_a_body,
        "objectives": list(objectives),
        "unsupported_lines": list(unsupported),
    }


def answer(call):
    provisions = {k: v for k, v in offered(call).items() if not v.endswith("(housekeeping)")}
    objectives, unsupported = [], []
    for number, line in _LINE.findall(_section(call, "syllabus")):
        shared = {key: len(_words(line) & _words(text)) for key, text in provisions.items()}
        best = max(shared, key=shared.get)
        if shared[best]:
            objectives.append(objective(line, best, lines=[int(number)]))
        else:
            unsupported.append(int(number))
    covered = {each["provisions"][0]["key"].partition(":")[0] for each in objectives}
    for law in dict.fromkeys(key.partition(":")[0] for key in provisions):
        keys = [key for key in provisions if key.startswith(f"{law}:") and law not in covered]
        # The longest first, since they have the most to ask about.
        keys.sort(key=lambda key: -len(provisions[key]))
        for start in range(0, len(keys), _PROVISIONS_AN_OBJECTIVE)[:_OBJECTIVES_A_LAW]:
            some = keys[start : start + _PROVISIONS_AN_OBJECTIVE]
            heading = provisions[some[0]].partition(" | ")[0]
            objectives.append(objective(f"Apply the rules on {heading.lower()}", *some))
    return reply(*objectives, unsupported=unsupported)


def _section(call, tag):
    match = re.search(rf"<{tag}>\n(.*?)\n</{tag}>", call.prompt, re.DOTALL)
    return match[1] if match else ""


def _words(text):
    return {word[:6] for word in re.findall(r"\w{5,}", text.lower())}
