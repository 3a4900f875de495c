"""Sets one text of a law beside another in a different language. No database is used."""
