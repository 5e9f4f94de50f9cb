"""Formats made of JSON records."""
