import pytest

from generation.checks.figures import Text, difference

pytestmark = pytest.mark.once
SAME = """
EUR 20 000 000 | de | 20 Millionen EUR
EUR 20 000 000 | fr | vingt millions d'euros
EUR 20 000 000 | pl | 20 milionów EUR
EUR 1.5 million | de | 1,5 Mio. EUR
EUR 20 million | pl | 20 000 000 EUR
€20m | fr | 20 000 000 €
EUR 10,000.50 | de | 10.000,50 EUR
1.5 kg | pl | 1,5 kg
72 hours | de | zweiundsiebzig Stunden
72 hours | de | eine 72-Stunden-Frist
seventy-two hours | fr | soixante-douze heures
ninety-one days | fr | quatre-vingt-onze jours
two hundred and fifty employees | de | 250 Mitarbeiter
between one hundred and two hundred | fr | entre cent et deux cents
a period of three months | de | eine dreimonatige Frist
within 1 month | de | innerhalb eines Monats
both have a duty, once a year | fr | les deux ont un devoir annuel
four per cent | fr | 4 pour cent
within three months | pl | w ciągu trzech miesięcy
the 2nd year | de | das zweite Jahr
at 10:30 on 25 May 2018 | de | um 10.30 am 25. Mai 2018
Section 3.2, and 97.119(a) | de | Abschnitt 3.2 und 97.119(a)
"""
CHANGED = """
two further months | de | drei Monate
two further months | fr | trois mois
one month | de | zwei Monate
three months | fr | un mois
sixteen years | de | dreizehn Jahre
seventy-two hours | de | siebenundzwanzig Stunden
EUR 20 million | de | 20 Milliarden EUR
EUR 2 billion | de | 2 Billionen EUR
EUR 20 million | fr | 20 EUR
1.500 kg | de | 1.500 kg
2.5 % | de | 5,2 %
72 hours | de | 72 Tage
4 % or 2 years | fr | 2 % ou 4 ans
without delay | de | binnen 48 Stunden
two months | pl | 3 miesiące
"""


def found(row):
    english, language, translated = row.split(" | ")
    return difference(Text(english, "en"), Text(translated, language))


def test_the_same_values_pass_in_any_form():
    assert {row: found(row) for row in SAME.strip().splitlines() if found(row)} == {}


def test_another_value_or_unit_is_found():
    assert [row for row in CHANGED.strip().splitlines() if not found(row)] == []
