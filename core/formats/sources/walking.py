"""The files behind the paths that the user gave: alone, in folders and in ZIPs."""

import os
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path, PurePath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from kinner.core.formats.sources import limits
from kinner.core.formats.sources.long_paths import unlimited
from kinner.core.formats.sources.source import Source
from kinner.core.messages import UserError

ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, NotImplementedError)
_JUNK = re.compile(r"(?:^|/)(?:\.[^./]|~\$|__MACOSX/|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_UTF8_NAME = 0x800
_ENCRYPTED = 0x1


def file_source(path: Path) -> Source:
    """A file that the user named."""
    path = unlimited(path)
    if not path.is_file():
        path.stat()  # the system's own error, if there is nothing
        raise UserError("{file} is not an ordinary file.", file=_printable(path.name))
    return _on_disk(path.parent.resolve() / path.name, "")


def _on_disk(path: Path, shown_folder: str) -> Source:
    def beside(other: str) -> Source | None:
        found = path.with_name(other)
        return _on_disk(found, shown_folder) if found.is_file() else None

    def opened() -> IO[bytes]:
        return path.open("rb")

    name = _printable(shown_folder + path.name)
    return Source(name, path.stat().st_size, opened, beside=beside, identity=str(path))


def _printable(name: str) -> str:
    """A name that the system could not decode holds surrogates, which cannot be stored."""
    return name.encode(errors="replace").decode()


def folder_sources(folder: Path) -> list[Source]:
    """The files in a folder and below it."""

    def fail(error: OSError) -> None:
        raise error

    found: list[Source] = []
    top = unlimited(folder).resolve()
    for parent, folders, files in os.walk(top, onerror=fail):
        folders[:] = [name for name in folders if not _JUNK.search(name + "/")]
        place = Path(parent)
        shown = "".join(f"{part}/" for part in place.relative_to(top).parts)
        paths = (place / name for name in files if not _JUNK.search(name))
        found += [_on_disk(path, shown) for path in paths if path.is_file()]
    return sorted(found, key=lambda source: _natural(source.name))


def name_apart(sources: list[Source]) -> None:
    """Files of the same name give their documents the names of their folders too."""
    alike: dict[str, list[Source]] = defaultdict(list)
    for source in sources:
        alike[source.path.name].append(source)
    for namesakes in (it for it in alike.values() if len(it) > 1):
        places = [PurePath(it.identity).parent.parts for it in namesakes]
        shared = sum(1 for _ in takewhile(lambda it: len(set(it)) == 1, zip(*places, strict=False)))
        for source, place in zip(namesakes, places, strict=True):
            source.title = _printable("/".join([*place[shared:], source.path.stem]))


def _natural(name: str) -> list[tuple[int, str]]:
    """Puts 2.txt before 10.txt."""
    parts = re.findall(r"[0-9]+|[^0-9]+", name)
    return [(len(part) if part[0] in "0123456789" else 1 << 20, part) for part in parts]


def open_zip(source: Source, stack: ExitStack, limit: int) -> ZipFile:
    """Open an archive until `stack` closes."""
    try:
        archive = stack.enter_context(ZipFile(stack.enter_context(source.open())))
    except UnicodeDecodeError:  # names that are declared as UTF-8, and are not
        raise source.damaged() from None
    limits.check_expansion(source.name, archive, source.size, limit)
    if any(member.flag_bits & _ENCRYPTED for member in archive.infolist()):
        raise UserError("{file} has a password. Save it without one.", file=source.name)
    return archive


def zip_sources(source: Source, archive: ZipFile) -> Iterator[Source]:
    """The files in an archive."""
    members = {_member_name(it): it for it in archive.infolist() if not it.is_dir()}

    def member(name: str) -> Source | None:
        if name not in members:
            return None
        folder = name[: name.rfind("/") + 1]
        return replace(
            source,
            name=f"{source.name}/{name}",
            size=members[name].file_size,
            open=partial(archive.open, members[name]),
            beside=lambda other: member(folder + other),
            title="",
            identity=f"{source.identity}/{name}",
        )

    names = sorted((name for name in members if not _JUNK.search(name)), key=_natural)
    return filter(None, map(member, names))


def _member_name(member: ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and a Chinese Windows writes GBK."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        for encoding in ("utf-8", "gb18030"):
            try:
                name = member.orig_filename.encode("cp437").decode(encoding)
                break
            except UnicodeError:
                continue
    return name.replace("\\", "/")
