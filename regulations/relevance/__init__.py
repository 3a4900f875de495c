"""Ranks a law's provisions for an audience or a topic, with reasons and with no model."""
