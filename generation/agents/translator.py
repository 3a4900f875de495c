"""The translator returns named texts and nothing else, so it cannot change a key."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from generation.agents import material, prompt_files
from generation.agents.replies import MalformedReply, Text, storable
from generation.calling import Answer, Ask
from generation.config import TRANSLATOR, AgentConfig
from generation.drafts import Draft
from generation.gate import ranked
from generation.questions import wording
from generation.questions.base import Question
from generation.translation_task import TranslationTask
from regulations.language import name_of

ROLE = TRANSLATOR


class Translated(BaseModel):
    name: Text
    # A scenario may have paragraphs.
    text: Annotated[str, AfterValidator(lambda text: storable(text).strip())]


class TypedAnswers(BaseModel):
    name: Text
    accepted: list[Text] = Field(max_length=100)


class TranslatorReply(BaseModel):
    quotes: list[Text] = Field(description="One for each entry of <quotes>", max_length=100)
    translations: list[Translated] = Field(description="One for each text", max_length=500)
    typed_answers: list[TypedAnswers] = Field(description="One for each gap", max_length=100)
    notes: Text


def ask(config: AgentConfig, task: TranslationTask, faulted: Draft | None) -> Ask[TranslatorReply]:
    """`faulted` is the last try, if this is a repair."""
    question = task.original.question
    version, system = prompt_files.load(config.prompt_versions, ROLE)
    previous = faulted.question if faulted else task.previous
    content = task.official.passage.chunk.content if task.official else ""
    quotes = [
        {"original": quote, "official_text": content[place.span.start : place.span.end]}
        for quote, place in zip(task.source_quotes, task.places, strict=False)
    ]
    findings = material.finding_lines(ranked(faulted.findings)) if faulted else []
    prompt = material.join(
        material.section("house_instructions", task.house_instructions),
        law(task),
        material.json_section("quotes", quotes) if quotes else "",
        material.json_section("question", _words(question) | key_of(question)),
        material.json_section("previous_question", _words(previous)) if previous else "",
        material.section("findings", material.bullets(findings)),
        material.section("reviewer_feedback", task.feedback),
    )

    def verify(reply: TranslatorReply) -> None:
        texts = [each.name for each in reply.translations if each.text]
        gaps = [each.name for each in reply.typed_answers if any(each.accepted)]
        _check_names("translations", texts, wording.texts_of(question))
        _check_names("typed_answers", gaps, wording.typed_answers_of(question))
        if quotes and len(reply.quotes) != len(quotes):
            raise MalformedReply(f"`quotes` must hold {len(quotes)}, one for each entry")

    return Ask(ROLE, version, system, prompt, TranslatorReply, verify)


def draft(answer: Answer[TranslatorReply], task: TranslationTask, faulted: Draft | None) -> Draft:
    """With no official text, it keeps the original's quotes."""
    reply, original = answer.reply, task.original
    texts = {each.name: each.text for each in reply.translations if each.text}
    typed = {each.name: list(filter(None, each.accepted)) for each in reply.typed_answers}
    # A reply's names have had their spaces tidied, and an imported gap's name may not have.
    texts = {name: texts[_tidy(name)] for name in wording.texts_of(original.question)}
    typed = {name: typed[_tidy(name)] for name in wording.typed_answers_of(original.question)}
    made = Draft(
        wording.reworded(original.question, texts, typed, task.language),
        original.difficulty,
        original.focus,
        generator=ROLE,
        model=answer.model,
        quotes=tuple(reply.quotes if task.places else task.source_quotes),
    )
    if faulted:
        return replace(made, refinement_notes=reply.notes, refiner_model=answer.model)
    return made


def law(task: TranslationTask) -> str:
    terms = (f"{original} = {official}" for original, official in task.terms)
    return material.join(
        material.section("language", name_of(task.language)),
        material.section("original_passage", task.source.passage.text if task.source else ""),
        material.section("passage", task.official.passage.text if task.official else ""),
        material.section("terms", material.bullets(terms)),
    )


def key_of(question: Question) -> dict[str, object]:
    letters = [
        f"option {letter}" + (f" for {{{{{blank}}}}}" if blank else "")
        for blank, choices in question.choice_sets.items()
        for letter in choices.key_letters
    ]
    if question.type == "true_false":
        letters = [f"{letters[0]}: {question.key_text}"]
    is_a_text = question.type == "essay"
    return {"type": question.type, "key": letters or ([] if is_a_text else [question.key_text])}


def _words(question: Question) -> dict[str, object]:
    return {
        "texts": wording.texts_of(question),
        "typed_answers": wording.typed_answers_of(question),
    }


def _tidy(name: str) -> str:
    return " ".join(name.split())


def _check_names(field: str, given: list[str], wanted: Iterable[str]) -> None:
    names = list(map(_tidy, wanted))
    if sorted(given) != sorted(names):
        raise MalformedReply(f"`{field}` must hold one entry, not empty, for each of {names}")
