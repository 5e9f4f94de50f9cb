#!/usr/bin/env python3
"""Sets Kinner up in .venv, with Python 3.14 and pinned dependencies, and runs it.

python run.py demo        open the demo
python run.py test        lint, type-check and test; further arguments go to pytest
python run.py package OS  build the installer for linux, windows or macos into dist/
python run.py ARGUMENTS   run `kinner ARGUMENTS`

Any Python from 3.11 on can start this file, so it uses nothing newer.
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
IN_A_VENV = Path("Scripts/python.exe" if os.name == "nt" else "bin/python")
PYTHON = VENV / IN_A_VENV
VERSION = (ROOT / ".python-version").read_text().strip()
TORCH_INDEX = os.environ.get("KINNER_TORCH_INDEX", "https://download.pytorch.org/whl/cpu")
INDEX_PATIENCE_SECONDS = 15
LAYERS = ("app", "cli", "core", "docs", "gui", "resources", "storage")
CHECKS = (("ruff", "check"), ("ruff", "format", "--check"), ("lint-imports",), ("mypy",))
RETRY = "Run this again to retry. For a mirror or no network, see docs/install.md."


def main(arguments):
    if arguments[:1] == ["test"]:
        set_up(".[dev]")
        return test(arguments[1:])
    if arguments[:1] == ["package"]:
        set_up(".[package]")
        return subprocess.call([PYTHON, "-m", "release", *arguments[1:]], cwd=ROOT)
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
    if not suits(PYTHON, "pip"):
        make_environment()
    pip = [PYTHON, "-m", "pip"]
    if sys.platform == "linux" and not has_nvidia_card():
        try_cpu_torch(pip)
    step([*pip, "install", "--constraint", "constraints.txt", "--editable", target], RETRY)
    # Kinner runs without gensim, so a build that fails says why and is not repeated at each start.
    pinned = {"PIP_CONSTRAINT": "constraints.txt", **os.environ}
    subprocess.call([PYTHON, "-P", "-m", "kinner.core.gensim_build"], cwd=ROOT, env=pinned)
    # An editable install leaves this to the first start, which it would slow by a third.
    subprocess.call([PYTHON, "-m", "compileall", "-q", "api", *LAYERS], cwd=ROOT)
    stamp.write_text(digest + target)


def suits(python, module):
    """Whether `python` is the release that Kinner needs, and has `module`."""
    # A free-threaded build answers "3.14t", and lacks wheels.
    script = (
        f"import {module}; from sysconfig import get_config_var as get; "
        "print(get('py_version_short') + 't' * bool(get('Py_GIL_DISABLED')))"
    )
    with suppress(OSError):
        answer = subprocess.run([python, "-c", script], capture_output=True)
        return answer.stdout.strip() == VERSION.encode()
    return False


def make_environment():
    """A new .venv with pip. Started by another Python, it has uv find or download the right one."""
    no_venv = "On Debian and Ubuntu: sudo apt install python3-venv"
    if suits(sys.executable, "venv"):
        step([sys.executable, "-m", "venv", "--clear", VENV], no_venv)
        return
    with tempfile.TemporaryDirectory() as scratch:
        helper = Path(scratch, IN_A_VENV)
        step([sys.executable, "-m", "venv", scratch], no_venv)
        # The pip that came with an older Python cannot run under the new one.
        step([helper, "-m", "pip", "install", "--quiet", "--upgrade", "pip", "uv"], RETRY)
        no_python = f"Install Python {VERSION} and run this again, or see docs/install.md."
        shutil.rmtree(VENV, ignore_errors=True)
        step([helper, "-m", "uv", "venv", "--python", VERSION, VENV], no_python)
        step([helper, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip"], RETRY)


def has_nvidia_card():
    return Path("/proc/driver/nvidia").exists() or bool(shutil.which("nvidia-smi"))


def try_cpu_torch(pip):
    """Install torch without its gigabytes of CUDA, if that can be had."""
    if torch := cpu_torch(pip):
        # Its dependencies come later, from the usual index and with their pins.
        fetch = [*pip, "install", "--no-deps", "--index-url", TORCH_INDEX, torch]
        subprocess.call(fetch, stdout=sys.stderr)


def cpu_torch(pip):
    """The requirement for torch's CPU build, if the index of such builds lists it soon."""
    build = re.search(r"^torch==(\S+)", (ROOT / "constraints.txt").read_text(), re.M)[1] + "+cpu"
    with suppress(subprocess.TimeoutExpired):
        ask = [*pip, "index", "versions", "torch", "--retries", "0", "--index-url", TORCH_INDEX]
        listed = subprocess.run(ask, capture_output=True, timeout=INDEX_PATIENCE_SECONDS).stdout
        if build.encode() in listed:
            return f"torch=={build}"
    print("torch's CPU build is out of reach, so its larger usual one is taken.", file=sys.stderr)
    return None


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
    linked = {**environment, "PYTHONPATH": str(link_package().parent)}

    def check(command):
        program = [PYTHON.with_name(command[0]), *command[1:]]
        merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run(program, cwd=ROOT, env=linked, **merged)

    # A file's tests share what they train, so each file stays in one process.
    parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"]
    with ThreadPoolExecutor(1) as pool:
        results = pool.map(check, CHECKS)
        failed = subprocess.call([PYTHON, "-m", "pytest", *parallel, *arguments], **options) != 0
    for command, result in zip(CHECKS, results, strict=True):
        print(f"{' '.join(command)}: {'FAILED' if result.returncode else 'ok'}")
        if result.returncode:
            print(result.stdout.decode("utf-8", "replace"))
            failed = True
    return int(failed)


def link_package():
    """A `kinner` folder of links, for mypy and import-linter: they cannot follow the install."""
    package = ROOT / ".typecheck" / "kinner"
    shutil.rmtree(package, ignore_errors=True)  # removes links, never what they point to
    package.mkdir(parents=True)
    for source in (*(ROOT / layer for layer in LAYERS), *ROOT.glob("api/*.py")):
        link = package / source.name
        if os.name != "nt":
            link.symlink_to("../.." / source.relative_to(ROOT))
        elif source.is_dir():  # on Windows a symbolic link needs a privilege
            subprocess.check_output(["cmd", "/c", "mklink", "/J", link, source])
        else:
            shutil.copyfile(source, link)
    return package


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
