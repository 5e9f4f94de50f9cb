"""What every subcommand shares: its declaration, its progress bar and its result."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from kinner.core.messages import Message
from kinner.core.progress import SILENT, Progress

type Commands = "argparse._SubParsersAction[Any]"


def command(
    commands: Commands, name: str, run: Callable[[argparse.Namespace], int | None]
) -> argparse.ArgumentParser:
    """A subcommand whose help is `run`'s docstring. `run` imports what it needs itself."""
    parser: argparse.ArgumentParser = commands.add_parser(
        name, help=run.__doc__, description=run.__doc__
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.set_defaults(run=run)
    return parser


def show(options: argparse.Namespace, result: Any, text: str) -> None:
    """Print `result` with --json, and otherwise `text`."""
    print(json.dumps(result) if options.json else text)


def note(text: str | Message) -> None:
    """Print a remark apart from the result."""
    print(text, file=sys.stderr)


def whole_number(text: str) -> int:
    """An argument's type: digits only."""
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield SILENT
        return
    from tqdm import tqdm

    with tqdm(total=1.0, leave=False, bar_format="{desc} {bar} {percentage:3.0f}%") as bar:

        def report(fraction: float, message: Message | None) -> None:
            if message:
                bar.set_description_str(str(message))
            bar.update(fraction - bar.n)

        yield Progress(report)
