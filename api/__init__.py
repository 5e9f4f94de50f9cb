"""Kinner: label named entities, train a tagger and tag text, offline."""
