"""Values as LaTeX and as plain text."""
