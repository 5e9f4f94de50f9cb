"""The span canvas: sentences with their spans and suggestions."""
