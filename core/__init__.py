"""Plain values and functions. Knows nothing of Qt or SQL."""
