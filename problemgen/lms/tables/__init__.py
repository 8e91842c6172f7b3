"""What the headings and times in a class's tables mean, and writing such tables."""
