"""Several assignments added up."""
