"""Training, scoring and comparing models."""
