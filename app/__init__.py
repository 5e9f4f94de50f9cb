"""Workflows shared by the window and the command line, and the processes that run their jobs."""
