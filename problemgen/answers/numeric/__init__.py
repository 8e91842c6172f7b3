"""The numbers behind an answer: its variables' ranges, and its exact value."""
