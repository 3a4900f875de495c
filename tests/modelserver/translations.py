"""Translates into word salad that keeps the figures, the gaps and the official terms.

As with invented questions, made-up words tell the stateless critic what the key is.
"""

import json
import random
import re

from tests.modelserver import invented

_PHRASES = {
    "English": "the operator must report, within the period, to the authority, and which of them",
    "German": "der Betreiber muss, innerhalb der Frist, die zuständige Behörde, über eine Meldung, "
    "wenn sie nicht, für die Prüfung, unverzüglich unterrichten, auch bei einer Änderung",
    "French": "l'exploitant doit, dans les meilleurs délais, à l'autorité compétente, pour une "
    "déclaration, lorsqu'il est nécessaire, avec les mesures prévues, qui sont déjà prises",
    "Spanish": "el operador deberá, dentro del plazo, a la autoridad competente, y las medidas "
    "que hayan, cuando sea necesario, una notificación sin dilación",
    "Italian": "il gestore deve, entro il termine, all'autorità che vigila, gli obblighi della "
    "società, quando è necessario, senza ingiustificato ritardo",
    "Dutch": "de exploitant moet, binnen de termijn, bij de bevoegde autoriteit, een melding van "
    "het voorval, wanneer dat nodig is, zonder onredelijke vertraging",
    "Polish": "operator jest obowiązany, w wyznaczonym terminie, właściwemu organowi, zgłoszenie "
    "które się składa, jeżeli jest to niezbędne, bez zbędnej zwłoki",
}
_KEPT = re.compile(r"\{\{[^{}]*\}\}|_{3,}|\d+(?:[.,\s]\d+)*")
_SYLLABLES = dict(zip("0123456789.-", "ba be bi bo bu da de di do du fa fe".split(), strict=True))
_NUMBER_WORD = re.compile(rf"\bvy((?:{'|'.join(_SYLLABLES.values())})+)\b")


def translate(call, section):
    shown, chance = json.loads(section(call, "question")), random.Random(call.prompt)
    salad = _Salad(chance, section(call, "language"), section(call, "passage"))
    terms = re.findall(r"^- (.+?) = (.+)$", section(call, "terms"), re.MULTILINE)
    coin = invented.coin_word(chance, "option A" in "".join(shown["key"]))
    texts = {}
    for name, text in shown["texts"].items():
        kept = [official for term, official in terms if term.lower() in text.lower()]
        kept += [f"{salad.words(1)} {each}" for each in _KEPT.findall(text)]
        if name == "question":
            numbers = (
                re.findall(r"-?\d+(?:\.\d+)?", shown["key"][0]) if "numer" in shown["type"] else []
            )
            texts[name] = " ".join([salad.sentence(3), *kept, *map(_spelt, numbers), coin]) + "?"
        elif name.startswith("option"):
            mark = invented.coin_word(chance, name in shown["key"])
            texts[name] = " ".join([salad.sentence(1), *kept, mark])
        elif name == "unit":
            texts[name] = " ".join([text.split()[0], *_KEPT.findall(text)[text[0].isdigit() :]])
        else:
            texts[name] = " ".join([salad.sentence(3), *kept]) + "."
    typed = [
        {"name": name, "accepted": _accepted(invented.typed_word(coin, place), accepted)}
        for place, (name, accepted) in enumerate(shown["typed_answers"].items())
    ]
    places = json.loads(section(call, "quotes") or "[]")
    lines = (invented.quotable_lines(place["official_text"])[0] for place in places)
    return {
        "quotes": [" ".join(words[:12]) for words in lines],
        "translations": [{"name": name, "text": text} for name, text in texts.items()],
        "typed_answers": typed,
        "notes": "Reworded to meet the findings." if section(call, "findings") else "",
    }


def solve(shown, passage):
    digits = {syllable: digit for digit, syllable in _SYLLABLES.items()}
    numbers = [
        "".join(digits[syllable] for syllable in re.findall("..", word))
        for word in _NUMBER_WORD.findall(shown["question"])
    ]
    return numbers[: len(invented.guess(shown))] or invented.solve(shown, passage)


class _Salad:
    def __init__(self, chance, language, passage):
        self.chance = chance
        self.phrases = _PHRASES.get(language, "").split(", ")
        if language not in _PHRASES:
            # Any other language is known only from its official text.
            words = invented.Inventor("", passage).words
            self.phrases = [" ".join(chance.choices(words, k=4)) for _ in range(12)]

    def words(self, phrases):
        return " ".join(self.chance.choices(self.phrases, k=phrases))

    def sentence(self, phrases):
        text = self.words(phrases)
        return text[0].upper() + text[1:]


def _accepted(word, originals):
    figures = (" ".join(_KEPT.findall(each)) for each in originals)
    return [word, *(f"{figure} {word}" for figure in figures if figure)]


def _spelt(number):
    return "vy" + "".join(_SYLLABLES[digit] for digit in number)
