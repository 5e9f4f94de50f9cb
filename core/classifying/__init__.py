"""Choosing the label of a mention whose edges are known."""
