"""The record of questions, as plain data and as files for an auditor."""
