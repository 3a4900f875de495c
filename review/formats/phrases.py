"""The few words that an export adds to a question, in the EU's official languages."""

from typing import NamedTuple


class Phrases(NamedTuple):
    language: str
    unofficial: str
    criterion: str
    points: str
    model_answer: str


_PHRASES = {
    "bg": Phrases("Български", "Неофициален превод", "Критерий", "Точки", "Примерен отговор"),
    "cs": Phrases("Čeština", "Neoficiální překlad", "Kritérium", "Body", "Vzorová odpověď"),
    "da": Phrases("Dansk", "Uofficiel oversættelse", "Kriterium", "Point", "Modelsvar"),
    "de": Phrases("Deutsch", "Nichtamtliche Übersetzung", "Kriterium", "Punkte", "Musterlösung"),
    "el": Phrases("Ελληνικά", "Ανεπίσημη μετάφραση", "Κριτήριο", "Βαθμοί", "Ενδεικτική απάντηση"),
    "en": Phrases("English", "Unofficial translation", "Criterion", "Points", "Model answer"),
    "es": Phrases("Español", "Traducción no oficial", "Criterio", "Puntos", "Respuesta modelo"),
    "et": Phrases("Eesti", "Mitteametlik tõlge", "Kriteerium", "Punktid", "Näidisvastus"),
    "fi": Phrases("Suomi", "Epävirallinen käännös", "Kriteeri", "Pisteet", "Mallivastaus"),
    "fr": Phrases("Français", "Traduction non officielle", "Critère", "Points", "Réponse type"),
    "ga": Phrases("Gaeilge", "Aistriúchán neamhoifigiúil", "Critéar", "Pointí", "Freagra samplach"),
    "hr": Phrases("Hrvatski", "Neslužbeni prijevod", "Kriterij", "Bodovi", "Ogledni odgovor"),
    "hu": Phrases("Magyar", "Nem hivatalos fordítás", "Szempont", "Pontszám", "Mintaválasz"),
    "it": Phrases("Italiano", "Traduzione non ufficiale", "Criterio", "Punti", "Risposta modello"),
    "lt": Phrases("Lietuvių", "Neoficialus vertimas", "Kriterijus", "Balai", "Atsakymo pavyzdys"),
    "lv": Phrases("Latviešu", "Neoficiāls tulkojums", "Kritērijs", "Punkti", "Atbildes paraugs"),
    "mt": Phrases("Malti", "Traduzzjoni mhux uffiċjali", "Kriterju", "Punti", "Tweġiba mudell"),
    "nl": Phrases("Nederlands", "Niet-officiële vertaling", "Criterium", "Punten", "Modelantwoord"),
    "pl": Phrases("Polski", "Tłumaczenie nieoficjalne", "Kryterium", "Punkty", "Wzór odpowiedzi"),
    "pt": Phrases("Português", "Tradução não oficial", "Critério", "Pontos", "Resposta-modelo"),
    "ro": Phrases("Română", "Traducere neoficială", "Criteriu", "Puncte", "Răspuns model"),
    "sk": Phrases("Slovenčina", "Neoficiálny preklad", "Kritérium", "Body", "Vzorová odpoveď"),
    "sl": Phrases("Slovenščina", "Neuradni prevod", "Merilo", "Točke", "Vzorčni odgovor"),
    "sv": Phrases("Svenska", "Inofficiell översättning", "Kriterium", "Poäng", "Modellsvar"),
}
# An act prints only a recital's number, so its own text does not give the word.
RECITAL = {
    "bg": "Съображение", "cs": "Bod odůvodnění", "da": "Betragtning", "de": "Erwägungsgrund",
    "el": "Αιτιολογική σκέψη", "es": "Considerando", "et": "Põhjendus",
    "fi": "Johdanto-osan kappale", "fr": "Considérant", "ga": "Aithris", "hr": "Uvodna izjava",
    "hu": "Preambulumbekezdés", "it": "Considerando", "lt": "Konstatuojamoji dalis",
    "lv": "Apsvērums", "mt": "Premessa", "nl": "Overweging", "pl": "Motyw", "pt": "Considerando",
    "ro": "Considerentul", "sk": "Odôvodnenie", "sl": "Uvodna izjava", "sv": "Skäl",
}  # fmt: skip
UNOFFICIAL = frozenset(each.unofficial for each in _PHRASES.values())


def phrases_in(language: str) -> Phrases:
    """A language that is not here gets the English ones."""
    return _PHRASES.get(language, _PHRASES["en"])


def language_name(code: str) -> str:
    """Such as `Deutsch (de)`."""
    return f"{_PHRASES[code].language} ({code})" if code in _PHRASES else code
