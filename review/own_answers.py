"""A reviewer answers a question before seeing its key, as a learner would."""

from typing import Any

from django.contrib.auth.models import User
from django.utils.translation import gettext

from generation.agents.replies import storable
from generation.models import Revision
from generation.questions.essay import Essay
from generation.questions.types import question_from_json
from regulations.refusals import Refused
from review.deciding import MAX_COMMENT_LENGTH
from review.models import OwnAnswer

# An option's id, a list of them, or text; or one of those for each blank.
Response = str | list[str] | dict[str, Any]


def give(revision: Revision, user: User, response: Response | None) -> OwnAnswer:
    """None asks for the key without answering. Only the first answer counts."""
    question = question_from_json(revision.content)
    answer, score = "", None
    if response is not None:
        options = {o.id: o.text for each in question.choice_sets.values() for o in each.options}
        given = response.values() if isinstance(response, dict) else response
        parts = [given] if isinstance(given, str) else list(given)
        if not parts or not all(part.strip() for part in parts):
            raise Refused(gettext("Answer every part, or ask for the key."))
        answer = storable("; ".join(options.get(part, part.strip()) for part in parts))
        if len(answer) > MAX_COMMENT_LENGTH:
            raise Refused(
                gettext("Keep the answer to %(limit)s characters.")
                % {"limit": f"{MAX_COMMENT_LENGTH:,}"}
            )
        score = None if isinstance(question, Essay) else float(question.score(response))
    values = {"answer": answer, "score": score}
    return OwnAnswer.objects.get_or_create(revision=revision, reviewer=user, defaults=values)[0]
