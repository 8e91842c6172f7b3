"""Rosters and handed-in work, from the files that people really have."""
