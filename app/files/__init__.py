"""Importing, exporting and the demo."""
