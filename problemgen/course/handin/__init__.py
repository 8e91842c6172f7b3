"""What students hand in: whose it is, and which of it counts."""
