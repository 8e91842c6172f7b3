"""The instructor's and the assistants' pages."""
