"""Formulas and figures, as glyphs and shapes that HTML and PDF both draw."""
