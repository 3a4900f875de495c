"""Whether a translated text has the figures of its original."""

import re
from decimal import Decimal

from regulations.parallel import cardinals
from regulations.parallel.figures import figures_in, without_references
from regulations.parallel.quantities import Quantity, quantities_in

_SCALES = (10**3, 10**6, 10**9)


class Text:
    def __init__(self, words: str, language: str) -> None:
        self.is_read = cardinals.is_known(language)
        self.figures = figures_in(words, language)
        self.quantities = quantities_in(without_references(words), language)
        self.values = {value for each in self.quantities for value in each.values}

    def not_in(self, other: "Text") -> list[Quantity]:
        return [each for each in self.quantities if not other._has(each, self.is_read)]

    def units_of(self, quantity: Quantity) -> set[str]:
        return {each.unit for each in self.quantities if each.values & quantity.values}

    def _has(self, wanted: Quantity, is_read: bool) -> bool:
        if wanted.values & self.values:
            return True
        both_are_read = is_read and self.is_read
        if not both_are_read and any(map(self._has_at_another_scale, wanted.values)):
            return True
        if wanted.is_spelt:
            # As an ordinal, or in a reference.
            return bool(wanted.values & (self.figures.words | self.figures.references))
        parts = {Decimal(part) for part in re.findall(r"\d+", wanted.words)}
        if both_are_read and wanted.is_amount and parts != wanted.values:
            return False
        return parts <= self.figures.in_any_form

    def _has_at_another_scale(self, value: Decimal) -> bool:
        """The word for "million" is not known in one of the languages."""
        pairs = (sorted((value, own)) for own in self.values)
        return any(low * scale == high for low, high in pairs for scale in _SCALES)


def difference(original: Text, translation: Text, *, may_add_digits: bool = False) -> str | None:
    """What the translation has done, as the rest of a sentence."""
    lost, added = original.not_in(translation), translation.not_in(original)
    both_are_read = original.is_read and translation.is_read
    if both_are_read:
        for ours, theirs in ((ours, theirs) for ours in lost for theirs in added):
            if _stands_for(ours, theirs):
                return f"has “{theirs.words}” where the original has “{ours.words}”."
    if figure := next((each for each in lost if not each.is_spelt), None):
        return f"has lost the figure {figure.words}; keep each figure, in digits."
    if not may_add_digits and (figure := next((q for q in added if not q.is_spelt), None)):
        return f"has the figure {figure.words}, which the original has not in digits."
    return _other_unit(original, translation) if both_are_read else None


def _stands_for(ours: Quantity, theirs: Quantity) -> bool:
    """A word that only one text has proves nothing: "both" is "les deux", and "ein" is "a"."""
    has_an_article = any(each.is_spelt and each.values == {1} for each in (ours, theirs))
    return ours.unit == theirs.unit != "" if has_an_article else True


def _other_unit(original: Text, translation: Text) -> str | None:
    for ours in original.quantities:
        for theirs in translation.quantities:
            if ours.unit and theirs.unit and ours.values & theirs.values:
                is_kept = {ours.unit, ""} & translation.units_of(ours)
                if not (is_kept or theirs.unit in original.units_of(ours)):
                    return f"has “{theirs.words}” where the original has “{ours.words}”."
    return None
