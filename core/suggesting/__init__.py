"""Suggestions from outside: files of predictions, ready-made taggers and local language models."""
