"""The PDF route: passages are laid out once as blocks, and pages are assembled from the blocks."""
