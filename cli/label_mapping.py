"""The `--map THEIRS=OURS` option of the commands that bring labels in from a file."""

import shlex
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping


def add_map_option(parser: ArgumentParser) -> None:
    """`dict(options.map)` is then the mapping."""
    parser.add_argument(
        "--map",
        type=_pair,
        action="append",
        default=[],
        metavar="THEIRS=OURS",
        help="take a label of the file's as one of the project's; may be repeated",
    )


def map_advice(proposed: Mapping[str, str | None]) -> str:
    """The options that would apply a proposal, or nothing if it has no pair."""
    options = [f"--map {shlex.quote(f'{name}={own}')}" for name, own in proposed.items() if own]
    return f"If these labels mean yours, pass: {' '.join(options)}" if options else ""


def _pair(text: str) -> tuple[str, str]:
    theirs, _, ours = (part.strip() for part in text.replace("＝", "=").partition("="))
    if not (theirs and ours):
        raise ArgumentTypeError(f"{text!r} is not two label names, as in PER=Person")
    return theirs, ours
