"""Help inside the window: the manual, links to its terms, and the demo's tour."""
