"""Everyday files: text, Word, PDF, web pages and tables."""
