"""The files behind the given paths, with their encodings and limits."""
