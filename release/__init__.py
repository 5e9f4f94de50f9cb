"""Builds and tries the installers. `python run.py package --help` says how."""
