"""Checks the source of a law for a changed text, stages it, and tells the watch's owner."""
