"""The assignment's SQLite file: all the SQL, the schema and its migrations."""
