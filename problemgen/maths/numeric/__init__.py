"""Formulas as trees, their values at points, and whether two are equal."""
