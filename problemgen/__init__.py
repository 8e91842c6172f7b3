"""Exercise sheets with exact answers, and a marker for them."""
