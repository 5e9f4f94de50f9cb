"""Kinner's own wheel, which the packages install and CI checks."""

import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

from run import ROOT

PIP_OPTIONS = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation")


def build_wheel(folder: Path) -> Path:
    """Build it from a copy of the tracked files: setuptools would pack what an old build/ holds."""
    source = folder / "source"
    tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    names = [name for name in tracked.split("\0") if (ROOT / name).is_file()]
    for name in names:
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, source / name)
    pip = (sys.executable, "-m", "pip")
    subprocess.check_call([*pip, "wheel", *PIP_OPTIONS, "--wheel-dir", folder, source])
    wheel = next(folder.glob("*.whl"))
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    layers = settings["tool"]["setuptools"]["package-dir"].values()
    wanted = {f"kinner/{it.removeprefix('api/')}" for it in names if it.split("/")[0] in layers}
    with zipfile.ZipFile(wheel) as archive:
        if lacking := wanted.difference(archive.namelist()):
            sys.exit(f"The wheel lacks {', '.join(sorted(lacking))}.")
    return wheel
