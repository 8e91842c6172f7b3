"""The tests that `check` runs on a question."""
