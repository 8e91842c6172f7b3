"""From a question and its givens to a variant with its keys."""
