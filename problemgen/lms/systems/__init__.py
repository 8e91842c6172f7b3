"""The files that each outside system takes."""
