"""Counting entities, and reporting them as a spreadsheet or a web page."""
