from dataclasses import replace

import lxml.html

from review import decisions
from review.questions import Selection


def seen(question):
    question.refresh_from_db()
    return decisions.Seen(question.pk, question.latest.number)


def reword(question, user, /, stem="By when is a report due?", **changes):
    as_seen, draft = seen(question), question.latest.draft()
    change = decisions.Edit(replace(draft.question, stem=stem), draft.difficulty, draft.quotes)
    return decisions.edit(as_seen, user, replace(change, **changes))


def bank():
    return list(Selection().all_json())


def as_shown(response):
    """What a browser would send if the page's form were saved untouched."""
    form = lxml.html.fromstring(response.text).get_element_by_id("editor")
    for pattern in form.findall(".//template"):
        pattern.drop_tree()
    sent = {}
    for name, value in form.form_values():
        sent.setdefault(name, []).append(value)
    return sent
