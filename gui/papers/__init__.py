"""Comparing models, and labelling from a dictionary."""
