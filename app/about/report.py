"""The report that a user sends with a question: versions and the log, and none of their text."""

import locale
import os
import platform
import sqlite3
from importlib import metadata
from pathlib import Path

from kinner.app.jobs.problems import log_path, version
from kinner.core.folders import packaged_folder


def support_report() -> str:
    """Paths in it start at `~`, since a home folder is often named after its owner."""
    libraries = {f"{it.name} {it.version}" for it in metadata.distributions()}
    log = log_path().read_text("utf-8", "replace") if log_path().exists() else ""
    lines = (
        f"Kinner {version()}, from {'a package' if packaged_folder().exists() else 'source'}",
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}",
        f"{platform.platform()}, {os.process_cpu_count()} cores, {locale.getencoding()}",
        "\n# Libraries",
        *sorted(libraries, key=str.lower),
        "\n# Log",
        log or "Empty.",
    )
    report, home = "\n".join(lines), Path.home()
    if home.name:  # an account without a home folder has the root
        # A hard crash is logged in ASCII, with escapes.
        for spelling in (str(home), str(home).encode("ascii", "backslashreplace").decode()):
            report = report.replace(spelling, "~")
    return report
