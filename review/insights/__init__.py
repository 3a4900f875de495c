"""The figures behind the dashboard. docs/dashboard.md says what each one means."""
