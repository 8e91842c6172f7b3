"""Exact values: the authors' expression language, its functions and its printers."""
