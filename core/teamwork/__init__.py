"""Comparing and merging two people's labels."""
