"""The entity spreadsheet and the highlighted page."""
