"""Images of paper to plain records. Nothing here knows a key or a store."""
