"""Typed text to a tree, and back."""
