"""Spreadsheets and CSV files, read and written."""
