"""Suggestions from a model, dictionaries, patterns and the user's own spans."""
