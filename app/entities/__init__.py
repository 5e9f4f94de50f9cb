"""Reports of entities."""
