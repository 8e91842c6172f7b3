"""The fonts that a PDF embeds."""
