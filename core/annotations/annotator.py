"""The name that this user's annotations carry, in every project."""

import getpass
from pathlib import Path

from kinner.core.folders import data_folder
from kinner.core.values import Maker, Origin

MAX_NAME_LENGTH = 60


def annotator() -> Origin:
    """The user, by the name that they gave, or else by their login name."""
    return Origin(Maker.PERSON, given_name() or _login_name())


def given_name() -> str | None:
    """None until the user has given one."""
    try:
        return _file().read_text("utf-8-sig", errors="replace").strip() or None
    except FileNotFoundError:
        return None


def give_name(name: str) -> None:
    """An empty name stands for the login name."""
    _file().write_text(" ".join(name.split())[:MAX_NAME_LENGTH] or _login_name(), "utf-8")


def _file() -> Path:
    return data_folder() / "annotator.txt"


def _login_name() -> str:
    try:
        return getpass.getuser().encode(errors="replace").decode()
    except OSError:  # an account without a name, as in a container
        return ""
