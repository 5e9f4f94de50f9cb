"""Worker processes, and the errors that come out of them."""
