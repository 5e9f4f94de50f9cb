"""Merging a colleague's work and settling the differences."""
