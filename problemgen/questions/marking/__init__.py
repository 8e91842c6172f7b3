"""Marking all of a student's answers to one variant together."""
