"""The `kinner` command."""
