"""What people call columns, types and truth values, in seven languages."""

import re
import unicodedata

from generation.questions.true_and_false import WORDS


def folded(text: str) -> str:
    """Only its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def _meanings(**spellings: str) -> dict[str, str]:
    return {
        folded(word): meaning for meaning, words in spellings.items() for word in words.split(",")
    }


_RIGHT = """correct answer, correct answers, right answer, correct option, correct options,
    right choice, correct choice, correct response, correct ans, right option, answer correct,
    option correct, richtige Antwort, richtige Antworten, korrekte Antwort, bonne réponse,
    bonnes réponses, réponse correcte, réponses correctes, respuesta correcta, respuestas correctas,
    opción correcta, risposta corretta, risposta esatta, risposte corrette, juiste antwoord,
    juist antwoord, goede antwoord, goed antwoord, correct antwoord, resposta correta, correct,
    is correct, right, richtig, korrekt, correcte, correcta, correcto, corretta, esatta, juist,
    goed, correta"""
_WRONG = """distractor, distractors, distracter, wrong, wrong answer, wrong answers, wrong option,
    incorrect, incorrect answer, incorrect answers, incorrect option, false answer, foil, falsch,
    falsche Antwort, falsche Antworten, Distraktor, Distraktoren, mauvaise réponse, distracteur,
    mauvaises réponses, réponse incorrecte, respuesta incorrecta, respuestas incorrectas,
    incorrecta, risposta errata, risposta sbagliata, risposte errate, distrattore, fout,
    fout antwoord, foute antwoord, foute antwoorden, afleider, afleiders, resposta errada,
    other option, other options, other choice, other choices, wrong choice, incorrect choice"""
_ANSWER = "answer, ans, response, Antwort, réponse, respuesta, risposta, antwoord, resposta"
_OPTION = """option, choice, opt, alternative, answer option, answer choice, possible answer,
    option text, choice text, Antwortmöglichkeit, Antwortoption, Auswahl, choix, proposition,
    opción, alternativa, opzione, scelta, optie, keuze, antwoordoptie, opção"""
_WHY = """explanation, feedback, rationale, answer explanation, answer feedback, justification,
    reason, reasoning, why, Erklärung, Erläuterung, Begründung, Rückmeldung, explication,
    rétroaction, explicación, retroalimentación, justificación, spiegazione, uitleg, toelichting,
    explicação, comment, Kommentar, commentaire, comentario, commento"""

# Of two columns that mean the same, the one named first here is read.
COLUMNS = _meanings(
    stem="""question text, question stem, stem, item stem, item text, question wording,
        question content, question body, Fragetext, Fragentext, Fragestellung, texte de la question,
        énoncé, enunciado, texto de la pregunta, testo della domanda, vraagtekst, question,
        questions, quiz question, Frage, Fragen, pregunta, preguntas, domanda, domande, quesito,
        vraag, vragen, pergunta, questão, prompt, statement, Aussage, Aufgabe, stelling, intitulé,
        ques, text, texte, texto, testo, tekst, question title, item, q""",
    key=f"""{_RIGHT}, answer key, key, keys, correct letter, answer letter, correct answer letter,
        correct option letter, correct number, answer number, correct answer number,
        correct option number, correct index, answer index, correct answer index, answer idx,
        correct option index, accepted answers, accepted answer, correct answer text, {_ANSWER},
        answer text, expected answer, Lösungsschlüssel, Lösung, Lösungen, corrigé, clave, solución,
        soluzione, sleutel, oplossing, gabarito, solution, value""",
    truth="""true false, true or false, t f, yes no, yes or no, y n, is true, wahr falsch,
        richtig falsch, wahr oder falsch, richtig oder falsch, ja nein, vrai faux, vrai ou faux,
        v f, verdadero falso, verdadero o falso, vero falso, vero o falso, verdadeiro falso,
        verdadeiro ou falso, waar onwaar, waar of niet waar, juist onjuist""",
    options=f"""{_OPTION}, options, choices, answer options, answer choices, possible answers,
        alternatives, Optionen, Antwortmöglichkeiten, Antwortoptionen, propositions, opciones,
        alternativas, opzioni, scelte, opties, keuzes, antwoordopties, opções""",
    answers="answers, Antworten, réponses, respuestas, risposte, antwoorden, respostas",
    wrong=_WRONG,
    type="""question type, item type, q type, type of question, Fragetyp, Fragentyp, Frageart,
        type de question, tipo de pregunta, tipo di domanda, vraagtype, type, Typ, tipo, soort""",
    explanation=f"""overall explanation, general feedback, allgemeines Feedback, explanations,
        {_WHY}, correct feedback, feedback correct, correct answer feedback""",
    scenario="scenario, context, passage, case study, Szenario, contexte, escenario, casus",
    citation="""reference, legal reference, citation, pinpoint, provision, legal basis, article,
        references, ref, source reference, Fundstelle, Rechtsgrundlage, Referenz, Artikel,
        base légale, referencia, artículo, riferimento, articolo, referentie, artigo, clause, rule,
        source, Quelle, fuente, fonte, bron""",
    quotes="quotes, quote, evidence, Zitat, extrait, cita, citazione, citaat",
    category="""category, topic, subject, domain, chapter, section, module, theme, Kategorie, Thema,
        Kapitel, catégorie, sujet, chapitre, categoría, tema, argomento, onderwerp, hoofdstuk""",
    tags="tags, tag, keywords, Schlagworte, Stichworte, mots-clés, etiquetas, trefwoorden",
    difficulty="""difficulty, difficulty level, Schwierigkeit, Schwierigkeitsgrad, difficulté,
        dificultad, difficoltà, moeilijkheid, moeilijkheidsgraad, level, niveau, nivel, livello""",
    focus="focus",
    language="language, lang, Sprache, langue, idioma, lingua, taal",
    own_id="Quizsite ID",
    id="id, question id, item id, qid, uuid, id number, Frage ID, identifiant",
    name="""question name, title, name, Titel, titre, título, titolo, question number, question no,
        question nr, q no, q number, item number, number, no, nr, num, n, s no, sr no, sl no,
        Nummer, Frage Nr, numéro""",
    tolerance="tolerance, margin, margin of error, Toleranz, tolerancia, tolleranza, tolerantie",
    minimum="minimum, min, lower bound, Untergrenze, mínimo, ondergrens",
    maximum="maximum, max, upper bound, Obergrenze, máximo, massimo, bovengrens",
    unit="unit, units, Einheit, unité, unidad, unità, eenheid",
    calculation="calculation",
    minimum_calculation="minimum calculation",
    maximum_calculation="maximum calculation",
    rubric="rubric, criteria, marking scheme, mark scheme, Bewertungskriterien, barème, rúbrica",
    model_answer="""model answer, sample answer, Musterlösung, Musterantwort, réponse modèle,
        respuesta modelo, risposta modello, modelantwoord""",
    picture="image, image link, image url, question image, picture, media, Bild, imagen, immagine",
    # No part of a question here, so nothing is lost with them.
    unneeded="""revision, status, regulation, time, time limit, time in seconds, seconds, points,
        marks, score, weight, Punkte, Zeit, temps, puntos, tiempo, punti, punten, tijd,
        bank objective, translation status, translated from""",
)
# Headings that come with a letter or a number, as in "Option A".
NUMBERED_COLUMNS = _meanings(
    option=f"{_OPTION}, {_ANSWER}, answer text, options, choices, answers, a, o, r",
    feedback=f"""{_WHY}, explanations, feedback for, option feedback, feedback option,
        choice feedback, feedback for option, option explanation, explanation option,
        explanation for option, choice explanation, option rationale""",
    right=_RIGHT,
    wrong=_WRONG,
)
# They add nothing to a heading, as in "Exam question" or "Which one is correct?".
FILLERS = set("the which what one is are exam test quiz assessment mcq mc practice".split())
ORDINALS = {
    folded(word): str(position)
    for series in (
        "first second third fourth fifth sixth",
        "one two three four five six",
        "erste zweite dritte vierte fünfte sechste",
        "première deuxième troisième quatrième cinquième sixième",
        "premier",
        "primera segunda tercera cuarta quinta sexta",
        "prima seconda terza quarta quinta sesta",
        "primeira segunda terceira",
        "eerste tweede derde vierde vijfde zesde",
    )
    for position, word in enumerate(series.split(), 1)
}
TYPES = _meanings(
    # Files also use these for a question with several right options.
    choice="""multiple choice, multichoice, mc, mcq, choice, quiz, QCM, choix multiple,
        opción múltiple, scelta multipla, meerkeuze, meerkeuzevraag, múltipla escolha""",
    multiple_choice="""single choice, single, single answer, single select, sc, radio,
        Einfachauswahl, QCU, choix unique, opción única, scelta singola""",
    multiple_answer="""multiple answer, multiple answers, multiple response, multiple select,
        multi select, multi, ma, mr, ms, msq, checkbox, checkboxes, select all,
        select all that apply, Mehrfachauswahl, QRM, réponses multiples, respuesta múltiple,
        selección múltiple, risposta multipla, meerdere antwoorden""",
    true_false="""true false, true or false, tf, boolean, yes no, wahr falsch, richtig falsch,
        vrai faux, vrai ou faux, verdadero falso, verdadero o falso, vero falso, vero o falso, vf,
        waar onwaar, juist onjuist""",
    fill_in_blank="""fill in blank, fill in the blank, fill in the blanks, fill blank, fill in, fib,
        fitb, blank, gap fill, cloze, short answer, short, sa, type answer, Lückentext, Kurzantwort,
        texte à trous, réponse courte, respuesta corta, risposta breve, invulvraag""",
    multiple_blanks="multiple blanks, fill in multiple blanks",
    multiple_dropdowns="multiple dropdowns",
    numerical="numerical, numeric, number, num, numerisch, Zahl, numérique, numérica, numeriek",
    numerical_range="numerical range, numeric range, range",
    essay="""essay, ess, open, open ended, long answer, free text, paragraph, written response,
        Freitext, offene Frage, question ouverte, ouverte, abierta, pregunta abierta, ensayo,
        aperta, domanda aperta, open vraag""",
    unsupported="""matching, match, mat, ordering, order, ord, reorder, sequence, ranking, puzzle,
        poll, survey, likert, draw, hotspot, drag and drop, file upload, slide, word cloud,
        Zuordnung, Reihenfolge, Umfrage, appariement, sondage, emparejamiento, encuesta""",
)
DIFFICULTIES = _meanings(
    easy="easy, low, basic, beginner, leicht, einfach, facile, fácil, makkelijk",
    medium="medium, moderate, intermediate, mittel, moyen, moyenne, media, medio, gemiddeld",
    hard="hard, difficult, high, advanced, schwer, schwierig, difficile, difícil, moeilijk",
)
TOTALS = set("total totals subtotal grandtotal sum summe gesamt totale totaal".split())
TRUE_AND_FALSE = [WORDS["en"], ("Wahr", "Falsch"), *WORDS.values(), ("Juist", "Onjuist")]
YES_AND_NO = [("Yes", "No"), ("Ja", "Nein"), ("Oui", "Non"), ("Sí", "No"), ("Ja", "Nee")]
TRUTH_LETTERS = [("T", "F"), ("V", "F"), ("W", "F"), ("R", "F"), ("Y", "N"), ("J", "N")]
_TRUTHS = {
    folded(word): word == pair[0]
    for pair in [*TRUE_AND_FALSE, *YES_AND_NO, *TRUTH_LETTERS]
    for word in pair
}
_TICKS = {
    **dict.fromkeys("1 x * + ✓ ✔ ☑ ✅ j r correct right korrekt correcta goed".split(), True),
    **dict.fromkeys(["", "0", "-", "incorrect", "wrong", "incorrecta", "fout"], False),
}
# What may come before a letter or a number in a key, as in "Option B".
OPTION_WORD = re.compile(
    r"\b(?:option|opt|choice|answer|ans|antwort|r[ée]ponse|choix|opci[oó]n|respuesta|opzione"
    r"|risposta|optie|antwoord)[ _]?(?=(?:[a-z]|[0-9]{1,2})\b)",
    re.IGNORECASE,
)


def truth(text: str) -> bool | None:
    word = text.removesuffix(".")
    return _TRUTHS.get(folded(word)) if len(word) < 12 and word.isalpha() else None


def ticked(text: str) -> bool | None:
    """Whether a cell beside an option marks it as right. None if it says something else."""
    return _TICKS.get(text.casefold(), truth(text))
