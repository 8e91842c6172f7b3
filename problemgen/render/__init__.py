"""Variants to HTML and PDF: prose, formulas, figures and pages."""
