"""The `kinner` command. Each module beside this one adds its own subcommands."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from kinner.app.jobs.problems import explain, version
from kinner.cli import window
from kinner.cli.terminal import Commands
from kinner.core.collector import collecting_seldom
from kinner.core.progress import Cancelled

_SUFFIX = ".kinner"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(1, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(f"Kinner {version()}")  # looked up only now, to keep other commands quick
        parser.exit()


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a cp936 console has no emoji
    parser = _Parser(
        prog="kinner",
        description="Label entities, retrain and review. `kinner [PROJECT]` opens the window.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    window.register(commands)
    if arguments and not arguments[0].lower().endswith(_SUFFIX):  # or it opens the window
        _register_others(commands)
    if not arguments or (arguments[0] not in commands.choices and _names_a_project(arguments[0])):
        arguments.insert(0, "open")
    options = parser.parse_args(arguments)
    try:
        return options.run(options) or 0
    except Cancelled, KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # a reader such as `head` has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        print(f"kinner: {explain(error)}", file=sys.stderr)
        return 1


@collecting_seldom()
def _register_others(commands: Commands) -> None:
    from kinner.cli import check, compare, entities, files, suggesting, tagging, teamwork, training

    for module in (files, training, suggesting, tagging, entities, teamwork, compare, check):
        module.register(commands)


def _names_a_project(argument: str) -> bool:
    return argument.lower().endswith(_SUFFIX) or Path(argument).is_file()
