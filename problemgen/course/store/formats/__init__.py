"""Older formats of the store, and bringing them up to date."""
