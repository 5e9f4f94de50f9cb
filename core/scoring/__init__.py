"""Scores on held-out documents, with their intervals."""
