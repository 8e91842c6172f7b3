"""Laying out HTML as blocks. Nothing outside this package imports WeasyPrint."""
