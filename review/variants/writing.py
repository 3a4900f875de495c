"""A translation that a person writes, which takes no model."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext

from generation.models import Evidence, QuestionDraft, Rendering, Revision
from generation.revisions import append_revisions
from regulations.models import Chunk
from regulations.refusals import Conflict, Refused
from review import authoring
from review.amendments.other_languages import why_behind
from review.deciding import Seen, lock, record
from review.edits import Edit
from review.models import InboxItem, Review
from review.stored_names import language_in_words
from review.variants import following, requests
from review.variants.decisions import original_as_seen


def unwritten(original: QuestionDraft, language: str, chunk: Chunk | None) -> QuestionDraft:
    """A variant that is not stored, and has no wording yet."""
    return QuestionDraft(
        original=original,
        provision_id=original.provision_id,
        language=language,
        text_language=chunk.edition.language if chunk else original.text_language,
        status=QuestionDraft.Status.PENDING,
    )


@transaction.atomic
def write(
    seen: Seen, language: str, chunk: Chunk | None, user: User, wording: Edit, comment: str = ""
) -> Revision:
    """`seen` is the original, as it was translated. Sent twice, it is stored once."""
    original = lock(seen)
    requests.check_translatable(original, language)
    variant = unwritten(original, language, chunk)
    source = original_as_seen(variant, seen.revision)
    if problem := why_behind(source):
        raise Conflict(problem)
    draft, _enemies = authoring.sound(variant, wording, chunk)
    if other := original.variants.filter(language=language).first():
        if other.latest_revision.content == draft.question.to_json():
            return other.latest_revision
        raise Conflict(
            gettext(
                "Meanwhile this question has been translated into %(language)s. Edit that instead."
            )
            % {"language": language_in_words(language)}
        )
    if draft.question.stem == source.stem:
        raise Refused(gettext("The question is still in its original's words. Translate it first."))
    variant.save()
    revision = append_revisions(variant, [draft], chunk, author=user)
    Rendering.objects.create(revision=revision, source=source)
    if chunk and draft.evidence:
        authoring.record_dependencies(revision, draft, chunk)
    elif chunk:
        whole = {"start": 0, "end": len(chunk.content)}
        revision.evidence.create(chunk=chunk, role=Evidence.Role.CITED, **whole)
    enemies = QuestionDraft.objects.filter(original__enemies=original, language=language)
    authoring.send_for_review(revision, [each.pk for each in enemies], InboxItem.Reason.WRITTEN)
    record(revision, Review.Action.WRITE, user, comment)
    following.settle(variant.pk)
    return revision
