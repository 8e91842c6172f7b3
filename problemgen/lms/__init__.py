"""The files of outside systems, read into and written from plain records."""
