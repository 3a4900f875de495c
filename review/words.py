"""Stored names, as a person reads them."""

_PLAIN_FLAWS = {
    "complex_k_type": "Combined options",
    "convergence_cue": "Key shares most with the others",
    "word_repeats": "Key echoes the question",
    "grammatical_cue": "Grammar gives a hint",
    "negative_stem": "Negative question",
    "unfocused_stem": "Unfocused question",
    "answer_in_stem": "Answer in the question",
    "fill_in_the_blank": "Gap in the question",
    "gameable": "Guessable",
}


def as_words(name: str) -> str:
    return name.replace("_", " ").capitalize()


def flaw_in_words(flaw: str) -> str:
    return _PLAIN_FLAWS.get(flaw) or as_words(flaw)
