"""Tools for people who write questions: check, new and preview."""
