"""Managing labels, dictionaries and patterns."""
