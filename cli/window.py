"""`kinner [PROJECT]` and `kinner demo`."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from kinner.cli.terminal import Commands, command
from kinner.core.collector import collecting_seldom, keep_for_good


def register(commands: Commands) -> None:
    command(commands, "open", open_window).add_argument("project", type=Path, nargs="?")
    command(commands, "demo", demo)


def open_window(options: Namespace) -> int:
    """open the window"""
    return _launcher()(options.project)


def demo(options: Namespace) -> int:
    """open a fresh copy of the demo project"""
    from kinner.app.files.demo import create_demo

    return _launcher()(create_demo())


@collecting_seldom()
def _launcher() -> Callable[[Path | None], int]:
    from kinner.gui.shell.system import require_window_system

    require_window_system()
    from kinner.gui.shell.application import run

    keep_for_good("modules")
    return run
