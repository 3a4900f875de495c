"""Translations that no model made."""

import re
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from generation.drafts import Span
from generation.models import QuestionDraft, Rendering
from generation.questions.types import question_from_json
from generation.revisions import append_revisions
from quizsite.accounts import roles
from regulations.models import Chunk
from review import decisions, inbox
from review.models import InboxItem
from tests.support.reviewing import seen

_WORDS = re.compile(r"question|options|explanations?|accepted_answers|criterion|model_answer")


@transaction.atomic
def a_variant(original, language="de", edition=None, accepted=False):
    """Of the original's live wording, with "[de]" after each text.

    It is official if `edition`, or else the regulation, has a current text in that language.
    `accepted` is True or the reviewer.
    """
    original.refresh_from_db()
    source, draft = original.live, original.live.draft()
    chunk, spans = source.anchor_or_none(), draft.evidence
    texts = Chunk.objects.filter(provision=original.provision_id, edition__language=language)
    texts = texts.filter(edition=edition) if edition else texts.filter(edition__is_current=True)
    if official := texts.first():
        chunk, spans = official, tuple(_same_line(chunk, span, official) for span in spans)
    draft = replace(
        draft,
        question=question_from_json(_tagged(source.content, language)),
        generator="translator",
        quotes=tuple(chunk.content[span.start : span.end] for span in spans),
        evidence=spans,
        findings=(),
    )
    variant = QuestionDraft.objects.create(
        original=original,
        provision=original.provision,
        language=language,
        text_language=chunk.edition.language if chunk else original.text_language,
        status=QuestionDraft.Status.PENDING,
    )
    revision = append_revisions(variant, [draft], chunk)
    Rendering.objects.create(revision=revision, source=source)
    inbox.put(revision, InboxItem.Reason.TRANSLATED)
    if accepted:
        decisions.accept(seen(variant), _tara() if accepted is True else accepted)
        variant.refresh_from_db()
    return variant


def _tara():
    return User.objects.filter(username="tara").first() or roles.create_user("tara", "reviewer")


def _same_line(chunk, span, official):
    lines = list(re.finditer(r".+", official.content))
    line = lines[min(chunk.content.count("\n", 0, span.start), len(lines) - 1)]
    return Span(*line.span())


def _tagged(value, language, is_words=False):
    if isinstance(value, dict):
        return {
            name: _tagged(each, language, is_words or bool(_WORDS.fullmatch(name)))
            for name, each in value.items()
        }
    if isinstance(value, list):
        return [_tagged(each, language, is_words) for each in value]
    return f"{value} [{language}]" if is_words and value else value
