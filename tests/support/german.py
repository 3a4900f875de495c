"""The small fictional code of `amending`, in German."""

from tests.support.amending import stored

KODEX = {
    "Recital 1": ("", "Häfen sind sicherer, wenn jede Panne unverzüglich gemeldet wird."),
    "Article 1": (
        "Anwendungsbereich",
        "(1) Dieser Kodex gilt für jeden Hafen von Veloria.\n"
        "(2) Dieser Kodex gilt nicht für Marinestützpunkte.",
    ),
    "Article 2": (
        "Begriffsbestimmungen",
        "Es bezeichnet der Ausdruck:\n"
        "1. „schwerer Vorfall“ ein Ereignis, bei dem ein Mensch verletzt wird;\n"
        "2. „Schlepper“ ein Boot, das ein anderes zieht.",
    ),
    "Article 3": (
        "Meldung",
        "(1) Der Betreiber meldet der Behörde einen schweren Vorfall binnen 72 Stunden.\n"
        "(2) Der Betreiber bewahrt Aufzeichnungen über jede Panne fünf Jahre lang auf.",
    ),
    "Article 4": (
        "Schließung des Hafens",
        "(1) Der Hafenmeister schließt den Hafen, wenn\n"
        "a) der Wind 50 Knoten übersteigt;\n"
        "b) Nebel die äußere Boje verdeckt.\n"
        "(2) Der Hafenmeister kann ein Schiff einlassen, wenn\n"
        "a) dessen Maschine ausgefallen ist.",
    ),
    "Article 5": (
        "Gebühren",
        "Ein Schiff zahlt die Gebühr vor dem Auslaufen, außer im Fall des Artikels 4 Absatz 2.",
    ),
    "Article 6": ("Lichter", "Jede Mole zeigt von der Dämmerung bis zum Morgen ein grünes Licht."),
}


def stored_in_german(law=KODEX):
    return stored(law, "kodex.json", title="Verordnung 2030/7 (Hafenkodex)")
