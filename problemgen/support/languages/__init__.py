"""Languages other than English: their .po files, and the reading and writing of such files."""
