"""Tagging and scoring files of any size with a trained model, outside any project."""
