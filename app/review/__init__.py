"""What to label next, likely mistakes and waiting suggestions."""
