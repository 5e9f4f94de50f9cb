"""Icons, translations and the demo's text."""
