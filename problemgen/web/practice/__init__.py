"""Practice pages, which know no assignment."""
