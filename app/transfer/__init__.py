"""Borrowing from a general corpus."""
