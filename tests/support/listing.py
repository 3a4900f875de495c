"""For tests of the list, bulk actions and assignment."""

from review import inbox

LIST = "/admin/generation/questiondraft/"
BULK = f"{LIST}bulk/"
TEAM = "/admin/team/"
CHAPTERS = {f"Article {n}": ["Chapter I" if n < 4 else "Chapter II"] for n in range(1, 8)}


def assignees(questions):
    names = dict(inbox.open_items().values_list("question", "assignee__username"))
    return [names[question.pk] for question in questions]


def statuses(questions):
    for question in questions:
        question.refresh_from_db()
    return [question.status for question in questions]
