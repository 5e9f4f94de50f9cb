"""One module for each revision of the format. A released one is never changed."""
