import json
from decimal import Decimal

import pytest
from django.urls import reverse

from generation.audit.audits import start_audit
from generation.checks.translation import same_structure
from generation.config import TRANSLATION_CRITIC, TRANSLATOR, AgentConfig
from generation.models import AgentRun, Evidence, Job, QuestionDraft
from generation.questions.types import question_from_json
from generation.runs import control, reports
from generation.runs.budget import Budget
from generation.runs.site_setup import site_config
from generation.runs.translating import being_translated, estimate_translation, start_translation
from regulations.editions import make_current
from regulations.refusals import Refused
from review import decisions
from review.imports.planning import plan_import
from review.imports.storing import store
from tests.modelserver import answers
from tests.support import amending
from tests.support.at_once import at_once
from tests.support.banks import add_question
from tests.support.german import KODEX, stored_in_german
from tests.support.questions import EXAMPLES
from tests.support.replies import by_role, in_turn, roles
from tests.support.reviewing import reword, seen
from tests.support.work import PRICED_MODEL, work

QUOTE = "report a serious incident to the authority within 72 hours"
STEM = "How soon must a serious incident be reported?"


@pytest.fixture
def english(worker_db, modelserver):
    return amending.stored(amending.CODE)


@pytest.fixture
def german(english):
    return stored_in_german()


@pytest.fixture
def accepted(english, reviewer):
    def add(kind="multiple_choice", **content):
        question = add_question(english, kind, "Article 3", QUOTE, **content)
        decisions.accept(seen(question), reviewer)
        question.refresh_from_db()
        return question

    return add


@pytest.fixture
def original(accepted):
    return accepted(question=STEM)


def start(*questions, language="de", **options):
    config = site_config(PRICED_MODEL, "fast")
    [run] = start_translation(questions, language, None, config=config, **options)
    return run


def translate(*questions, **options):
    run = start(*questions, **options)
    work()
    run.refresh_from_db()
    return run


def failed(variant):
    return {row.name: row.message for row in variant.latest.findings.filter(outcome="failed")}


def pinpoints(revision):
    rows = revision.quotes_in()
    return [(r.chunk.edition.language, r.chunk.parsed().pinpoint(r.start, r.end)) for r in rows]


def changed(**fields):
    return lambda call: answers.answer(call) | fields


def with_text(name, text):
    def reply(call):
        usual = answers.answer(call)
        next(each for each in usual["translations"] if each["name"] == name)["text"] = text
        return usual

    return reply


def comparing(**fields):
    return lambda call: changed(**fields)(call) if "faults" in call.schema["properties"] else None


def test_every_type_keeps_its_structure_and_quotes_the_official_text(german, accepted, modelserver):
    originals = [accepted(kind) for kind in EXAMPLES]

    run = translate(*originals)

    assert (run.status, reports.skips_of(run)) == ("completed", [])
    for each in originals:
        variant = each.variants.get()
        assert (variant.status, variant.language, variant.text_language) == ("pending", "de", "de")
        assert (variant.latest.number, failed(variant)) == (1, {})
        assert same_structure(each.live.draft().question, variant.latest.draft().question) is None
        assert pinpoints(variant.latest) == [("de", "Article 3(1)")]
        assert variant.latest.renderings.get().source == each.live
        assert not variant.enemies.exists()
    assert originals[2].variants.get().latest.content["options"] == {"A": "Richtig", "B": "Falsch"}


@pytest.mark.once
def test_the_translator_gets_the_official_terms_and_the_blind_critic_no_key(
    german, original, modelserver
):
    translate(original)

    blind = next(call for call in modelserver.calls if "grounds" in call.schema["properties"])
    assert answers.section(modelserver.calls[0], "terms") == "- serious incident = schwerer Vorfall"
    assert set(answers.shown_question(blind)) == {"question", "options", "answer_with"}
    assert STEM not in blind.prompt
    relied_on = original.variants.get().latest.dependencies_in(german.pk)
    assert any(row.role == Evidence.Role.DEFINITION and "Vorfall" in str(row) for row in relied_on)


@pytest.mark.once
def test_with_no_official_text_it_keeps_the_originals_evidence(original):
    translate(original, language="fr")

    variant = original.variants.get()
    assert (variant.status, variant.language, variant.text_language) == ("pending", "fr", "en")
    assert [str(row) for row in variant.latest.quotes_in()] == [QUOTE]
    assert "No French text" in failed(variant)["official_text"]


@pytest.mark.parametrize(("citation", "text_language"), [("Article 3(1)", "de"), ("", "en")])
def test_an_imported_question_keeps_what_it_cites_or_has_no_law(
    german, editor, client, citation, text_language
):
    data = json.dumps([EXAMPLES["multiple_choice"] | {"citation": citation}]).encode()
    store(plan_import(data, "ours.json", german.regulation if citation else None), editor)
    original = QuestionDraft.objects.get()
    decisions.accept(seen(original), editor)

    run = translate(original)

    variant = original.variants.get()
    assert (variant.status, variant.text_language) == ("pending", text_language)
    assert [row.role for row in variant.latest.grounds_in()] == ["cited"] * bool(citation)
    client.force_login(editor)
    assert client.get(reverse("review:run", args=[run.uid])).status_code == 200


@pytest.mark.once
def test_an_amendment_of_the_official_text_reaches_the_variant(german, original, reviewer):
    translate(original)
    decisions.accept(seen(original.variants.get()), reviewer)

    make_current(stored_in_german(amending.edited(KODEX, "ein Mensch", "ein Tier")))

    assert amending.state(original.variants.get()) == amending.TO_CONFIRM


@pytest.mark.once
def test_an_official_text_that_differs_is_not_used(original):
    stored_in_german(amending.edited(KODEX, "72", "96"))

    translate(original)

    variant = original.variants.get()
    assert variant.text_language == "en"
    assert "Article 3(1) has other figures" in failed(variant)["official_text"]


@pytest.mark.once
def test_nor_is_one_that_the_critic_finds_to_differ(german, original, modelserver):
    modelserver.script = by_role(translation_critic=comparing(law_differs="It names the police."))

    translate(original)

    variant = original.variants.get()
    assert (variant.status, pinpoints(variant.latest)) == ("pending", [("en", "Article 3(1)")])
    assert "It names the police." in failed(variant)["official_text"]


@pytest.mark.once
@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        (changed(quotes=["Der Betreiber bewahrt Aufzeichnungen"]), "is not in Article 3(1)"),
        (with_text("option A", "Binnen 999 Stunden"), "figure"),
        (with_text("question", STEM), "into German"),
        (with_text("question", "Wann ist nach Artikel IV zu melden?"), "Artikel IV"),
    ],
)
def test_a_fault_that_code_finds_is_repaired(german, original, modelserver, fault, complaint):
    modelserver.script = by_role(translator=in_turn(fault))

    translate(original)

    assert roles(modelserver) == [TRANSLATOR] * 2 + [TRANSLATION_CRITIC] * 2
    assert complaint in answers.section(modelserver.calls[1], "findings")
    assert failed(original.variants.get()) == {}


def test_a_lost_meaning_is_discarded_and_can_be_tried_again(german, original, modelserver):
    fault = {"name": "question", "problem": "It says may.", "kind": "meaning"}
    modelserver.script = by_role(translation_critic=comparing(faults=[fault]))

    translate(original)

    variant = original.variants.get()
    assert (variant.status, variant.discard_reason) == ("discarded", "Question: It says may.")
    assert roles(modelserver).count(TRANSLATOR) == 3

    modelserver.script = None
    translate(original)

    variant = original.variants.get()
    assert (variant.status, variant.discard_reason, variant.awaited_job) == ("pending", "", None)


@pytest.mark.once
@pytest.mark.parametrize(("on_the_original", "status"), [("72", "discarded"), ("24", "pending")])
def test_a_missed_key_is_the_translations_fault_unless_the_original_is_missed_too(
    german, original, modelserver, on_the_original, status
):
    def answer(call):
        if shown := answers.shown_question(call).get("options"):
            figure = on_the_original if STEM in call.prompt else "24"
            return changed(answer=[label for label in shown if figure in shown[label]])(call)
        return None

    modelserver.script = by_role(translation_critic=answer)

    translate(original)

    variant = original.variants.get()
    assert (variant.status, list(failed(variant))) == (status, ["key_survived"])


def test_nothing_arrives_while_the_critic_fails_and_a_retry_pays_once(
    german, original, modelserver
):
    modelserver.script = by_role(translation_critic="no")
    run = translate(original)
    assert (run.status, original.variants.count()) == ("failed", 0)

    modelserver.script = None
    control.retry_failed(run.pk)
    work()

    assert original.variants.get().status == "pending"
    assert roles(modelserver).count(TRANSLATOR) == 1


def test_a_run_pauses_at_its_budget_and_its_pages_show_it(german, original, client, editor):
    run = translate(original, budget=Budget(tokens=1))
    assert (run.status, being_translated("de")) == ("paused", {original.pk})

    control.resume(run.pk)
    work()

    client.force_login(editor)
    assert "Translation into German" in client.get(reverse("review:run", args=[run.uid])).text
    assert "Blind answer" in client.get(reverse("review:job", args=[run.uid, 0])).text
    assert "1 kept" in client.get(reverse("admin:generation_agentrun_changelist")).text


def test_two_requests_at_once_make_one_run(german, original):
    first, second = at_once(lambda: start(original), lambda: start(original))
    work()

    assert first == second == AgentRun.objects.get()
    assert original.variants.get().revisions.count() == 1


@pytest.mark.once
def test_the_rendering_names_the_wording_that_was_used(german, original, reviewer):
    used = original.live
    start(original)
    reword(original, reviewer)
    decisions.accept(seen(original), reviewer)

    work()

    original.refresh_from_db()
    assert original.variants.get().latest.renderings.get().source == used != original.live


@pytest.mark.once
def test_a_later_request_replaces_one_job_and_leaves_the_others(german, accepted, modelserver):
    one, other = accepted(), accepted("essay")
    translate(one)
    run = start(one, other)

    translate(one, feedback="Say Frist.")

    assert [job.status for job in run.jobs.all()] == [Job.Status.CANCELLED, Job.Status.DONE]
    assert one.variants.get().latest.number == 2
    [call] = [call for call in modelserver.calls if "Say Frist." in call.prompt]
    assert answers.section(call, "previous_question")


def test_the_variants_of_enemies_are_enemies(german, accepted):
    one, before, after = accepted(), accepted("essay"), accepted("numerical")
    one.enemies.add(before)
    translate(one, before, after)

    after.enemies.add(one)

    assert {enemy.original for enemy in one.variants.get().enemies.all()} == {before, after}


@pytest.mark.once
def test_what_cannot_be_translated_is_refused(english, original):
    with pytest.raises(Refused, match="takes a model"):
        start_translation([original], "de", None, config=site_config("rules"))
    with pytest.raises(Refused, match="Unknown language"):
        start(original, language="xx")
    with pytest.raises(Refused, match="in English already"):
        start(original, language="en")
    with pytest.raises(Refused, match="not accepted"):
        start(add_question(english, label="Article 3", quote=QUOTE))
    assert not AgentRun.objects.exists()


@pytest.mark.once
def test_an_audit_does_not_take_a_variant_for_a_duplicate(db):
    question = EXAMPLES["numerical"]
    data = json.dumps([question | {"id": "a"}, question | {"id": "b", "variant_of": "a"}])

    audit = start_audit(data.encode(), "bank.json", None, AgentConfig(model="rules"))

    assert audit.report["duplicates"] == []


def test_the_critic_is_on_another_model_where_a_role_has_one():
    config = AgentConfig(model=PRICED_MODEL, profile="fast", judge_provider="mistral")

    assert str(config.model_for(TRANSLATOR)) == PRICED_MODEL
    assert config.model_for(TRANSLATION_CRITIC).provider == "mistral"
    assert estimate_translation(10, config) == 10 * estimate_translation(1, config) > Decimal(0)
    assert estimate_translation(10, AgentConfig(model="rules")) is None


def test_another_key_is_another_structure():
    question = EXAMPLES["multiple_answer"]
    other = question_from_json(question | {"correct_answers": ["A"]})

    assert "same key" in same_structure(question_from_json(question), other)
