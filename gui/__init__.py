"""The window. Knows nothing of SQL or torch."""
