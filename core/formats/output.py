"""Writing a file so that its target is either complete or untouched."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from kinner.core.formats.sources.long_paths import unlimited
from kinner.core.formats.sources.source import SQLITE_MAGIC
from kinner.core.messages import UserError


@contextmanager
def replacing(out: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Yields the path of an empty draft, which becomes `out` if the block ends without error."""
    if unlimited(out).is_dir():
        raise UserError("{file} is a folder. Choose a file name.", file=str(out))
    check_target(out, inputs)
    target = unlimited(out).resolve()  # a link stays a link
    draft = draft_beside(target)
    try:
        draft.touch()
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.filename and Path(error.filename) == draft:  # a name that the user never saw
            raise OSError(error.errno, error.strerror, str(out)) from error
        raise
    finally:
        if draft.exists():
            draft.unlink()


def draft_beside(target: Path) -> Path:
    """A hidden, unused name in the target's folder."""
    return target.with_name(f".kinner-{secrets.token_hex(6)}.part")


def check_target(out: Path, inputs: Iterable[Path]) -> None:
    """Refuse to write over an input, a project or anything but a file or folder."""
    target = unlimited(out)
    if not target.parent.is_dir():
        raise UserError("The folder {folder} does not exist.", folder=str(out.parent))
    if not target.exists():
        return
    for source in filter(Path.exists, map(unlimited, inputs)):
        if any(source.samefile(place) for place in (target, *target.resolve().parents)):
            raise UserError("{file} is part of the input. Choose another name.", file=str(out))
    if target.is_dir():
        return
    if not target.is_file():
        raise UserError("{file} is not an ordinary file. Choose another name.", file=str(out))
    with target.open("rb") as file:
        if file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC:
            raise UserError(
                "{file} is a project or a database. Choose another name.", file=str(out)
            )


@contextmanager
def replacing_folder(out: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """The same for a format of many files. A folder that holds anything is never replaced."""
    check_target(out, inputs)
    target = unlimited(out).resolve()
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise UserError("{folder} is in use. Choose a new or empty folder.", folder=str(out))
    draft = draft_beside(target)
    draft.mkdir()
    try:
        yield draft
        if target.exists():
            target.rmdir()
        draft.rename(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
