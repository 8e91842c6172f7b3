"""A table of data for each student: drawing it, and its CSV file."""
