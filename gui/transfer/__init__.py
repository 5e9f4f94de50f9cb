"""The Transfer page and the neighbors panel."""
