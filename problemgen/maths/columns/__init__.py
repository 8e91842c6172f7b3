"""Formulas for the columns of a data set, worked out for thousands of rows at once."""
