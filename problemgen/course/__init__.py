"""A class and its homework: the assignment store, submissions, grades and reports."""
