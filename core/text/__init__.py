"""Sentences, tokens and matching in plain text."""
