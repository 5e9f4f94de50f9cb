"""Where Kinner keeps files outside the project. KINNER_HOME moves them all to one folder."""

import os
import sys
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    """Holds only what can be recomputed."""
    return _folder("cache", platformdirs.user_cache_path("kinner", appauthor=False))


def data_folder() -> Path:
    return _folder("data", platformdirs.user_data_path("kinner", appauthor=False))


def packaged_folder() -> Path:
    """What an installer brought besides code: licences and encoders. A clone has no such folder."""
    return Path(sys.prefix, "share", "kinner")


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("KINNER_HOME")
    folder = Path(home, name) if home else usual
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
