"""Backups and checks of the project file."""
