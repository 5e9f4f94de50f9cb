"""Builds and installs gensim, which has no wheel for Python 3.14. Run it with `python -m`."""

import subprocess
import sys
import tarfile
import tempfile
from importlib.util import find_spec
from pathlib import Path

from kinner.core.messages import Message

VERSION = "4.4.0"
# The archive lacks the Cython source of `fastss`. Only gensim's edit distance needs it.
_LINES_TO_DROP = {"setup.py": b"fastss", "gensim/similarities/__init__.py": b"levenshtein"}
_LOG_LINES = 12


def gensim_advice() -> Message | None:
    """One line on how to get gensim, or None if it is installed."""
    if find_spec("gensim"):
        return None
    return Message(
        "Word vectors and Doc2Vec need gensim. To get it, install a C++ compiler and run: "
        "{command}",
        command=subprocess.list2cmdline([sys.executable, "-m", "kinner.core.gensim_build"]),
    )


def mend_source(folder: Path) -> None:
    """Delete the C files that an old Cython wrote, so that the build writes them anew."""
    for source in list(folder.rglob("*.pyx")):
        for suffix in (".c", ".cpp"):
            source.with_suffix(suffix).unlink(missing_ok=True)
    for name, word in _LINES_TO_DROP.items():
        lines = (folder / name).read_bytes().splitlines(keepends=True)
        (folder / name).write_bytes(b"".join(line for line in lines if word not in line))


def build() -> None:
    """Fetch, mend, compile and install gensim. pip does the fetching, so its settings apply."""
    if not find_spec("pip"):  # an environment that uv made
        _run("ensurepip")
    with tempfile.TemporaryDirectory() as scratch:
        source_only = ("--no-deps", "--no-binary", "gensim")
        _run("pip", "download", *source_only, "--dest", scratch, f"gensim=={VERSION}")
        with tarfile.open(next(Path(scratch).iterdir())) as archive:
            archive.extractall(scratch, filter="data")
        folder = Path(scratch, f"gensim-{VERSION}")
        mend_source(folder)
        _run("pip", "install", str(folder))


def _run(*module: str) -> None:
    command = [sys.executable, "-m", *module]
    subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True)


def main() -> int:
    """Build gensim unless it is installed. Returns the exit status."""
    if advice := gensim_advice():
        print("Building gensim. This takes a minute or two.", file=sys.stderr)
        try:
            build()
        except subprocess.CalledProcessError as error:
            cause = error.output.decode(errors="replace").splitlines()[-_LOG_LINES:]
            verdict = "\ngensim was not built; the cause is above. Kinner works without it."
            print(*cause, verdict, advice, sep="\n", file=sys.stderr)
            return 1
    print("gensim is installed.", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
