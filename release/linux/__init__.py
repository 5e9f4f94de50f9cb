"""The Linux package: an archive that runs from any folder."""

import os
import shutil
import tarfile
from compression.zstd import CompressionParameter
from pathlib import Path

from release.icons import LOGO

HOSTS = ("linux",)
TOOLS = ()
_HERE = Path(__file__).parent


def adapt(runtime: Path) -> None:
    """Add the `kinner` program, and the desktop entry with the script that installs it."""
    for name in ("kinner", "add-to-menu", "kinner.desktop"):
        shutil.copy(_HERE / name, runtime.parent)
    shutil.copy(LOGO, runtime.parent / "kinner.svg")


def pack(folder: Path, stem: Path, quick: bool) -> Path:
    """Write the archive, and return its path."""
    archive = stem.with_name(f"{stem.name}.tar.zst")
    settings = {
        CompressionParameter.compression_level: 1 if quick else 19,
        CompressionParameter.nb_workers: os.process_cpu_count(),
        CompressionParameter.checksum_flag: 1,
    }
    with tarfile.open(archive, "w:zst", options=settings) as tar:
        tar.add(folder, folder.name, filter=_without_owner)
    return archive


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)
