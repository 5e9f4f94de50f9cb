"""Training runs, their models and what they borrow."""
