"""Training and running taggers."""
