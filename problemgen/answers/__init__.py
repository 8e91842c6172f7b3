"""One typed answer to a verdict: the grammar, comparison, and one module per kind."""
