"""Languages to choose from, named and ordered in the reader's own."""

from operator import itemgetter

from regulations.language import NAMES
from review.stored_names import language_in_words


def language_choices(*others: str) -> list[tuple[str, str]]:
    names = {code: language_in_words(code) for code in (*others, *NAMES)}
    return sorted(names.items(), key=itemgetter(1))
