"""What every page is built from: widgets, theme, translation, commands and jobs."""
