"""Formats that label tokens, such as CoNLL columns."""
