"""What a file would be better for, though it works as it is."""
