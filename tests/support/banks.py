"""Questions for pages to show, with no run behind them."""

from generation.checks.code import check_draft
from generation.drafts import Difficulty, Draft
from generation.models import QuestionDraft
from generation.questions.types import question_from_json
from generation.revisions import append_revisions
from regulations import passages
from review import inbox
from review.models import InboxItem
from tests.support.questions import EXAMPLES

QUOTE = "report a serious incident to the Footway Authority within 72 hours"


def add_question(edition, kind="multiple_choice", label="Article 8", quote=QUOTE, **content):
    """A pending one, checked by code. With `quote=None`, the provision's first line proves it."""
    chunk = edition.chunks.get(label=label)
    difficulty = Difficulty(content.pop("difficulty", "easy"))
    wording = question_from_json(EXAMPLES[kind] | content)
    quotes = (quote or chunk.content.splitlines()[0],)
    draft = Draft(wording, difficulty, "conceptual", "conceptual", "openai:x", quotes)
    draft = check_draft(draft, passages.whole(chunk.parsed()), edition.language)
    question = QuestionDraft.objects.create(
        provision=chunk.provision,
        language=edition.language,
        text_language=edition.language,
        status=QuestionDraft.Status.PENDING,
    )
    inbox.put(append_revisions(question, [draft], chunk), InboxItem.Reason.NEW)
    return question
