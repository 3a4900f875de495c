"""Keeps calls within what a provider allows: rate limits, backing off, and trying again."""
