"""What the user is told about an error, and the log of unexpected ones.

An exception's own text may quote the user's, so the log holds only its type and its stack.
"""

import errno
import faulthandler
import platform
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from kinner.core.folders import data_folder
from kinner.core.messages import Message, UserError

_LOG_BYTES = 1 << 20


def version() -> str:
    from importlib import metadata

    return metadata.version("kinner")


def log_path() -> Path:
    return data_folder() / "kinner.log"


def is_expected(error: BaseException) -> bool:
    return isinstance(error, UserError | OSError | MemoryError)


def explain(error: BaseException) -> Message:
    """Words for any error. An unexpected one is logged on the way."""
    if isinstance(error, UserError):
        return error.message
    if isinstance(error, OSError):
        return _explain_system_error(error)
    if isinstance(error, MemoryError):
        return Message("There is not enough memory. Close other programs and try again.")
    with suppress(OSError):
        _append(report(error))
        return Message(
            "Kinner met an unexpected error. Your earlier work is saved. "
            "The details, which hold none of your text, are in {log}",
            log=str(log_path()),
        )
    return Message("Kinner met an unexpected error, and could not write its log.")


def report(error: BaseException) -> str:
    """The stack of `error` and of its causes, for a bug report."""
    from kinner.app.jobs.workers import JobCrashed

    lines = [
        f"{datetime.now():%Y-%m-%d %H:%M:%S} Kinner {version()}, "
        f"Python {platform.python_version()}, {platform.platform()}\n"
    ]
    seen: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in seen:
        lines.append(f"{'Caused by ' if seen else ''}{type(cause).__qualname__}\n")
        lines += traceback.format_tb(cause.__traceback__)
        if isinstance(cause, JobCrashed):
            lines.append(str(cause))
        seen.append(cause)
        cause = cause.__cause__ or cause.__context__
    return "".join(lines)


def log_hard_crashes() -> None:
    """A crash inside Qt raises nothing, but can still leave its Python stack in the log."""
    with suppress(OSError):
        faulthandler.enable(log_path().open("ab"))


def _append(text: str) -> None:
    log = log_path()
    with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
        if file.tell() > _LOG_BYTES:
            file.truncate(0)
        print(text, file=file)


def _explain_system_error(error: OSError) -> Message:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Message("The disk is full. Free some space and try again.")
    path = error.filename2 or error.filename
    reason = error.strerror or str(error)
    if path is None:
        return Message("The system reported a problem: {reason}", reason=reason)
    if isinstance(error, FileNotFoundError):
        return Message("There is no file or folder {path}.", path=str(path))
    if isinstance(error, PermissionError) or error.errno == errno.EROFS:
        return Message(
            "Kinner may not use {path}. It is read-only, or open in another program.",
            path=str(path),
        )
    return Message("{path}: {reason}", path=str(path), reason=reason)
