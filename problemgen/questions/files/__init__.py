"""A question file, read and checked before any number is drawn."""
