"""How annotations follow an edit of their text or tags."""
