"""The project file: edits, undo, queries and migrations. Knows nothing of Qt or torch."""
