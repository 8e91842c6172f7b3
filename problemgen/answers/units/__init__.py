"""Answers that have a unit: it is optional to type, and another is converted."""
