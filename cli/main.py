"""The `kinner` command. Each module in `COMMANDS` adds its own subcommands."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from kinner.cli import tagging, training, window
from kinner.core.messages import UserError
from kinner.core.progress import Cancelled

COMMANDS = (window, training, tagging)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(1, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    parser = _Parser(
        prog="kinner",
        description="Label entities, retrain and review. `kinner [PROJECT]` opens the window.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in COMMANDS:
        module.register(commands)
    if not arguments or (arguments[0] not in commands.choices and _names_a_project(arguments[0])):
        arguments.insert(0, "open")
    options = parser.parse_args(arguments)
    try:
        return options.run(options) or 0
    except (UserError, OSError) as error:
        print(f"kinner: {error}", file=sys.stderr)
        return 1
    except (Cancelled, KeyboardInterrupt):
        return 130


def _names_a_project(argument: str) -> bool:
    return argument.lower().endswith(".kinner") or Path(argument).is_file()
