"""Formats that mark spans in a text or list them beside it."""
