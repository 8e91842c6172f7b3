"""The instructor's report on a class: what to act on, and the figures behind it."""
