"""Importing, exporting and restoring from the window."""
