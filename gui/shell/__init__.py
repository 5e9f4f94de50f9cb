"""The window around the pages: menus, status bar and start-up."""
