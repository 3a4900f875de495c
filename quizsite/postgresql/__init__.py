"""Django's PostgreSQL backend, for a server that may restart or be out of reach."""
