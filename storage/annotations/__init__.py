"""Annotations, labels, suggestions and dictionaries."""
