"""Moodle's gradebook, grading worksheet and quiz."""
