"""What the window needs from a Linux system, and the line that installs what is missing.

It imports no Qt: without these libraries Qt fails to import, or aborts with no useful word.
"""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable
from typing import NamedTuple

from kinner.core.messages import UserError


class Package(NamedTuple):
    """Its name for each package manager."""

    apt: str
    pacman: str
    dnf: str
    zypper: str


def _libraries(*rows: tuple[str, str, str]) -> dict[str, Package]:
    """dnf and zypper find a package by the library that it holds."""
    return {file: Package(apt, pacman, *[f"'{file}()(64bit)'"] * 2) for file, apt, pacman in rows}


QT_LIBRARIES = _libraries(
    ("libEGL.so.1", "libegl1", "libglvnd"),
    ("libGL.so.1", "libgl1", "libglvnd"),
    ("libX11.so.6", "libx11-6", "libx11"),
    ("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    ("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    ("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    ("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
)
X11_LIBRARIES = _libraries(
    ("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    ("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    ("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    ("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    ("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    ("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    ("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    ("libxcb-render.so.0", "libxcb-render0", "libxcb"),
    ("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    ("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
    ("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
    ("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    ("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    ("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)
CHINESE_FONT = Package(
    "fonts-noto-cjk", "noto-fonts-cjk", "google-noto-sans-cjk-fonts", "noto-sans-cjk-fonts"
)
_INSTALL = {
    "apt": "sudo apt install",
    "pacman": "sudo pacman -S",
    "dnf": "sudo dnf install",
    "zypper": "sudo zypper install",
}


def install_line(packages: Iterable[Package]) -> str:
    manager = next(filter(shutil.which, _INSTALL), "apt")
    names = dict.fromkeys(getattr(package, manager) for package in packages)
    return " ".join([_INSTALL[manager], *names])


def require_window_system() -> None:
    if sys.platform != "linux":
        return
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    wayland = "WAYLAND_DISPLAY" in os.environ
    if not (chosen or wayland or os.environ.get("DISPLAY")):
        raise UserError(
            "There is no screen for the window: DISPLAY is not set. "
            "The commands in `kinner --help` work without one."
        )
    on_x11 = chosen.startswith("xcb") or not (chosen or wayland)
    needed = QT_LIBRARIES | (X11_LIBRARIES if on_x11 else {})
    if missing := [package for file, package in needed.items() if not _loads(file)]:
        raise UserError(
            "The window needs system libraries that are missing. Install them with:\n\n    {line}",
            line=install_line(missing),
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


if __name__ == "__main__":  # run.py asks before the tests, which would fail less clearly
    try:
        require_window_system()
    except UserError as error:
        sys.exit(str(error))
