"""What a person starts from when they word a variant."""

from dataclasses import replace

from generation.drafts import Span
from generation.models import QuestionDraft, Revision
from generation.questions.base import Question
from generation.questions.multiple_choice import TrueFalse
from generation.questions.true_and_false import WORDS
from generation.questions.types import question_from_json
from regulations import alignment
from regulations.models import Chunk, Edition
from review.variants import standing


def starting_point(variant: QuestionDraft) -> Question:
    """Its latest wording; or the original's options and key, in its words as far as they go."""
    own = question_from_json(variant.latest_revision.content)
    live = standing.original_of(variant).live
    if live is None or not standing.mismatch(variant.latest_revision):
        return own
    wanted = untranslated(live, variant.language)
    if own.type != wanted.type:
        return wanted
    data, translated = wanted.to_json(), own.to_json()
    for name in ("question", "explanation", "unit", "model_answer"):
        if name in data and set(data.get("blanks", ())) == set(translated.get("blanks", ())):
            data[name] = translated[name]
    for blank, choices in wanted.choice_sets.items():
        known = own.choice_sets[blank].options if blank in own.choice_sets else ()
        part, by_id = data["blanks"][blank] if blank else data, {each.id: each for each in known}
        for letter, option in choices.lettered.items():
            part["options"][letter] = by_id.get(option.id, option).text
            part["explanations"][letter] = by_id.get(option.id, option).explanation
    return question_from_json(data)


def untranslated(source: Revision, language: str) -> Question:
    """The original's own words, but for "true" and "false", which the editor has no field for."""
    question = question_from_json(source.content)
    if not isinstance(question, TrueFalse) or language not in WORDS:
        return question
    pairs = zip(question.options, WORDS[language], strict=True)
    return replace(question, options=tuple(replace(option, text=word) for option, word in pairs))


def evidence_for(source: Revision, language: str) -> tuple[Chunk | None, list[Span]]:
    """The same places in the official text. Where it lacks one, the original's own quotes."""
    chunk, spans = source.anchor_or_none(), list(source.draft().evidence)
    if chunk is None:
        return None, []
    texts = Edition.objects.filter(regulation=chunk.edition.regulation_id, is_current=True)
    if (edition := texts.filter(language=language).first()) is None:
        return chunk, spans
    wanted = spans or [Span(0, len(chunk.content))]
    places = [alignment.counterpart(chunk, span.start, span.end, edition) for span in wanted]
    found = [place for place in places if place]
    if len(found) < len(places):
        return chunk, spans
    return found[0][0], list(dict.fromkeys(Span(start, end) for _, start, end in found if spans))
