"""Working with colleagues."""
