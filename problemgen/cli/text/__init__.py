"""What the commands print, as lines of plain text."""
