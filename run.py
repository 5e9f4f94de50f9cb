#!/usr/bin/env python3
"""Sets Kinner up in .venv, with pinned dependencies, and runs it.

python run.py demo        open the demo
python run.py test        lint, type-check and test; further arguments go to pytest
python run.py ARGUMENTS   run `kinner ARGUMENTS`
"""

import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
LAYERS = ("app", "cli", "core", "gui", "resources", "storage")
CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("lint-imports",), ("mypy",))


def main(arguments):
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"Kinner needs Python 3.11, 3.12 or 3.13. This is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        set_up(".[dev]")
        return test(arguments[1:])
    set_up(".")
    return subprocess.call([PYTHON, "-P", "-m", "kinner.cli", *arguments])


def set_up(target):
    """Install, unless that was done in this folder with these very pins."""
    recipe = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(b"".join([os.fsencode(ROOT), *recipe])).hexdigest()
    stamp = VENV / "kinner-installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text().startswith(digest + target):
        return
    print(f"Installing into {VENV}. The first time, this takes a few minutes.", file=sys.stderr)
    if not PYTHON.exists() or not any(PROGRAMS.glob("pip*")):
        advice = "On Debian and Ubuntu: sudo apt install python3-venv"
        step([sys.executable, "-m", "venv", VENV], advice)
    pip = [PYTHON, "-m", "pip", "install", "--constraint", "constraints.txt", "--editable", target]
    step(pip, "Run this again to retry. For a mirror or no network, see docs/install.md.")
    stamp.write_text(digest + target)


def step(command, advice):
    # Standard output is kept for the command's result, which may be JSON.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit(f"\nSet-up failed; the cause is above. {advice}")


def test(arguments):
    """The checks run beside pytest, and are reported after it."""
    # The tests' small networks gain nothing from more threads, which would hold up the checks.
    defaults = {"QT_QPA_PLATFORM": "offscreen", "OMP_NUM_THREADS": "1"}
    environment = {**defaults, **os.environ, "PYTHONUTF8": "1"}
    options = {"cwd": ROOT, "env": environment}
    if subprocess.call([PYTHON, "-m", "kinner.gui.shell.system"], **options):
        return 1
    link_layers()

    def check(command):
        program = [PROGRAMS / command[0], *command[1:]]
        return subprocess.run(program, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)

    with ThreadPoolExecutor(1) as pool:
        results = pool.map(check, CHECKS)
        failed = subprocess.call([PYTHON, "-m", "pytest", *arguments], **options) != 0
    for command, result in zip(CHECKS, results, strict=True):
        print(f"{' '.join(command)}: {'FAILED' if result.returncode else 'ok'}")
        if result.returncode:
            print(result.stdout.decode("utf-8", "replace"))
            failed = True
    return int(failed)


def link_layers():
    """mypy cannot follow the editable install, so it gets a `kinner` folder of links."""
    package = ROOT / ".typecheck" / "kinner"
    package.mkdir(parents=True, exist_ok=True)
    for layer in LAYERS:
        link = package / layer
        if link.exists():
            continue
        if os.name == "nt":  # a junction, unlike a symbolic link, needs no privilege
            subprocess.check_output(["cmd", "/c", "mklink", "/J", link, ROOT / layer])
        else:
            link.symlink_to(Path("..", "..", layer))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
