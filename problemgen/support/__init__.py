"""Plumbing that every stage uses, and that knows nothing of questions or students."""
