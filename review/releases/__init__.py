"""Named, signed and frozen copies of a bank."""
